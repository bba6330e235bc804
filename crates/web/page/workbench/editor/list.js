// The list of the puzzle's rules, from which one is chosen to change or is removed.

import { button, byId, fill, html } from "../../dom.js";
import { causeOf, notify } from "../../errors.js";
import { capital, counted } from "../../words.js";
import { point } from "../board.js";

/** @import { Diagnosis } from "../inquiry.js" */
/** @import { Rule, Sheet } from "../sheet.js" */

const [frame, summary] = [byId("rules", HTMLElement), byId("rules-summary", HTMLElement)];
const list = byId("rules-list", HTMLElement);

export class RuleList {
  #sheet;
  #onChoice;
  /** @type {{cells: number[], row: HTMLElement, flag: HTMLElement}[]} */
  #rows = [];

  /**
   * @param {Sheet} sheet
   * @param {(rule: Rule) => void} onChoice
   */
  constructor(sheet, onChoice) {
    this.#sheet = sheet;
    this.#onChoice = onChoice;
  }

  draw() {
    const { puzzle: { rules = [] } = {}, board } = this.#sheet.state ?? {};
    this.#rows = rules.map((rule, place) => {
      const { text = "", cells = [] } = board?.rules[place] ?? {};
      const remove = () => this.#sheet.replaceRules([rule], []).catch((error) => notify(causeOf(error)));
      const flag = html("span", { class: "flag" });
      const name = button(capital(text.replace(/^the /, "")), () => this.#onChoice(rule));
      const row = html(
        "li",
        {},
        name,
        flag,
        button("×", remove, { class: "quiet", "aria-label": `Delete ${text}` }),
      );
      for (const type of ["pointerenter", "focusin"]) row.addEventListener(type, () => point(cells));
      for (const type of ["pointerleave", "focusout"]) row.addEventListener(type, () => point([]));
      return { cells, row, flag };
    });
    fill(list, ...this.#rows.map(({ row }) => row));
    frame.hidden = rules.length === 0;
  }

  /**
   * Shows only the rules that have one of these cells, unless none has.
   * @param {number[]} selected
   */
  narrow(selected) {
    const touching = this.#rows.filter(({ cells }) => cells.some((cell) => selected.includes(cell)));
    for (const entry of this.#rows) entry.row.hidden = touching.length > 0 && !touching.includes(entry);
    const part = touching.length > 0 ? `, ${touching.length} in the selected cells` : "";
    fill(summary, counted(this.#rows.length, "rule") + part);
  }

  /** @param {Diagnosis | undefined} diagnosis */
  flag(diagnosis) {
    this.#rows.forEach(({ flag }, place) => {
      const conflicts = diagnosis?.conflictingRules.includes(place);
      const canGo = diagnosis?.spareRules?.some(({ rule }) => rule === place);
      fill(flag, conflicts ? "conflicts" : canGo && "can go").classList.toggle(
        "conflict",
        Boolean(conflicts),
      );
    });
  }
}
