// The tool that redraws the regions. A puzzle cannot have regions of the wrong size, so they are a draft until
// all have the right one.

import { button, fill, html } from "../../dom.js";
import { causeOf, failure } from "../../errors.js";
import { Kept } from "../../session.js";
import { counted, sentence } from "../../words.js";
import { isSame } from "../sheet.js";
import { showRegions } from "./marks.js";

/** @import { Sheet, Spec } from "../sheet.js" */
/** @import { Selection } from "./selection.js" */

const HOW =
  "Select cells, and type the number of their region. The grid changes once all regions have the same size.";

/** A draft holds only for the regions that it started from. */
const draft = new Kept("regions", {
  from: /** @type {number[]} */ ([]),
  labels: /** @type {number[]} */ ([]),
});

export class RegionTool {
  scope = "cells";
  isOrdered = false;
  #sheet;
  #selection;
  #status = html("div", { role: "status" });

  /**
   * @param {Sheet} sheet
   * @param {Selection} selection
   * @param {AbortSignal} signal which ends the tool's turn
   */
  constructor(sheet, selection, signal) {
    this.#sheet = sheet;
    this.#selection = selection;
    const box = selection.board?.usualBox;
    const buttons = [
      box && button("Boxes", () => this.#apply({ box })),
      button("No regions", () => this.#apply({})),
    ];
    this.element = html(
      "div",
      {},
      html("p", { class: "faint" }, HOW),
      this.#status,
      html("div", { class: "buttons" }, ...buttons),
    );
    signal.addEventListener("abort", () => selection.board && showRegions(selection.board, []));
  }

  get #labels() {
    const own = this.#selection.board?.regions ?? [];
    return isSame(draft.value.from, own) ? draft.value.labels : own;
  }

  /** Says which regions have the wrong size. */
  get #misfits() {
    const symbols = [...(this.#selection.board?.symbols ?? "")];
    return symbols.flatMap((symbol, region) => {
      const size = this.#labels.filter((label) => label === region).length;
      return size === symbols.length ? [] : [`region ${symbol} has ${counted(size, "cell")}`];
    });
  }

  refresh() {
    const [{ board }, misfits] = [this.#selection, this.#misfits];
    if (board) showRegions(board, this.#labels);
    fill(this.#status, misfits.length > 0 && sentence(`not in force yet: ${misfits.join(", ")}`));
  }

  /**
   * @param {string} key
   * @returns whether the key has a meaning here
   */
  press(key) {
    const { board, cells, cursor } = this.#selection;
    const region = key.length === 1 ? (board?.symbols.indexOf(key.toUpperCase()) ?? -1) : -1;
    if (!board?.regions || region < 0) return false;
    const moved = cells.length > 0 ? cells : [cursor];
    const labels = this.#labels.map((label, cell) => (moved.includes(cell) ? region : label));
    draft.value = { from: board.regions, labels };
    this.#selection.set([]);
    this.refresh();
    if (this.#misfits.length === 0)
      this.#apply({ regions: labels.map((label) => board.symbols[label]).join("") });
    return true;
  }

  /** @param {Partial<Spec>} regions */
  async #apply(regions) {
    try {
      await this.#sheet.change((puzzle) => ({ ...puzzle, box: undefined, regions: undefined, ...regions }));
      draft.value = { from: [], labels: [] };
      this.refresh();
    } catch (error) {
      fill(this.#status, failure(causeOf(error)));
    }
  }
}
