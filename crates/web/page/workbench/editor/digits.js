// The tool that writes givens. Typing moves on, so that a grid can be copied in one go.

import { button, html } from "../../dom.js";
import { notify } from "../../errors.js";
import { EMPTY, withoutGivens } from "../sheet.js";

/** @import { Sheet } from "../sheet.js" */
/** @import { Selection } from "./selection.js" */

const BLANKS = [EMPTY, "0", " "];

export class DigitTool {
  scope = null;
  isOrdered = false;
  #sheet;
  #selection;
  /** @type {"chosen" | "movedOn" | "pastTheEnd"} How the cursor came to its cell. */
  #arrival = "chosen";

  /**
   * @param {Sheet} sheet
   * @param {Selection} selection
   * @param {AbortSignal} signal which ends the tool's turn
   */
  constructor(sheet, selection, signal) {
    this.#sheet = sheet;
    this.#selection = selection;
    const onMove = () => {
      if (this.#arrival === "pastTheEnd") notify("");
      this.#arrival = "chosen";
    };
    selection.addEventListener("move", onMove, { signal });
    const hint = html(
      "p",
      { class: "faint" },
      "Type in reading order, with ",
      html("kbd", {}, "."),
      " for an empty cell, or paste any text.",
    );
    this.eraser = button("Remove all givens", () => sheet.change(withoutGivens), { class: "quiet" });
    this.element = html("div", { class: "buttons" }, hint, this.eraser);
  }

  refresh() {
    const puzzle = this.#sheet.state?.puzzle;
    // Without rules, Clear does the same.
    this.eraser.hidden = !puzzle?.rules?.length || !/[^.]/.test(puzzle.givens);
  }

  /**
   * @param {string} key
   * @returns whether the key has a meaning here
   */
  press(key) {
    if (key === "Delete") this.#write(EMPTY);
    else if (key === "Backspace") this.#takeBack();
    else if (BLANKS.includes(key)) this.#type(EMPTY);
    else if (key.length === 1 && this.#selection.board?.symbols.includes(key.toUpperCase()))
      this.#type(key.toUpperCase());
    else return false;
    return true;
  }

  /** @param {string} symbol */
  #write(symbol) {
    this.#sheet.write([{ cell: this.#selection.cursor, symbol }]);
  }

  /** @param {string} symbol */
  #type(symbol) {
    const { cursor, board } = this.#selection;
    const count = board?.cells.length ?? 0;
    if (this.#arrival === "pastTheEnd")
      return notify("that key came after the last cell, and was not written; pick a cell to go on");
    const wasTypedUpTo = this.#arrival === "movedOn";
    this.#write(symbol);
    this.#selection.moveTo(Math.min(cursor + 1, count - 1));
    this.#arrival = cursor + 1 < count ? "movedOn" : wasTypedUpTo ? "pastTheEnd" : "chosen";
  }

  #takeBack() {
    const { cursor } = this.#selection;
    const isEmpty = this.#sheet.state?.puzzle.givens[cursor] === EMPTY;
    const goesBack = this.#arrival === "movedOn" || (this.#arrival === "chosen" && isEmpty);
    if (goesBack) this.#selection.moveTo(Math.max(0, cursor - 1));
    if (goesBack || this.#arrival === "pastTheEnd") this.#arrival = "movedOn";
    this.#write(EMPTY);
  }
}
