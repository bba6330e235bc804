// Reads pasted text or a chosen file. One puzzle is loaded at once; anything else is shown in the dialog.

import { button, byId, fill, html, waiting } from "../dom.js";
import { Latest, failure } from "../errors.js";
import { forgetOptions, readingOptions, readingQuery } from "../reading.js";
import { answerOf, post } from "../server.js";
import { sentence } from "../words.js";
import { textIn } from "./link.js";

/** @import { Spec } from "./sheet.js" */

/**
 * @typedef {object} Entry A record, which has a puzzle or an error.
 * @property {string | null} id
 * @property {number} line
 * @property {Spec} [puzzle]
 * @property {string} [summary]
 * @property {string | null} [note]
 * @property {string} [error]
 */

const [dialog, form] = [byId("open-dialog", HTMLDialogElement), byId("open-form", HTMLFormElement)];
const [field, chooser] = [byId("open-text", HTMLTextAreaElement), byId("open-file", HTMLInputElement)];
const result = byId("open-result", HTMLElement);

export class Opener {
  #reading = new Latest();
  #load;
  /** @type {File | undefined} What the dialog reads in place of its text. */
  #file;
  #isFromAddress = false;
  /** Whether the latest reading ended with a puzzle. */
  hasChosen = false;

  /** @param {(puzzle: Spec, note: string, isFromAddress: boolean) => void} load */
  constructor(load) {
    this.#load = load;
    result.before(readingOptions());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#read(this.#file ?? field.value);
    });
    field.addEventListener("input", () => (this.#file = undefined));
    chooser.addEventListener("change", () => {
      if (this.#file) forgetOptions(form);
      this.#file = chooser.files?.[0];
      chooser.value = field.value = "";
      if (this.#file) this.#read(this.#file);
    });
    dialog.addEventListener("close", () => dialog.open || this.cancel());
  }

  show() {
    this.#reset("", false);
    dialog.showModal();
  }

  /**
   * @param {string} text
   * @param {boolean} isFromAddress
   */
  paste(text, isFromAddress) {
    this.#reset(text, isFromAddress);
    this.#read(text);
  }

  cancel() {
    this.#reading.cancel();
  }

  /**
   * @param {string} text
   * @param {boolean} isFromAddress
   */
  #reset(text, isFromAddress) {
    [this.#isFromAddress, this.hasChosen] = [isFromAddress, false];
    forgetOptions(form);
    fill(result);
    [field.value, this.#file] = [text, undefined];
  }

  /** @param {string | File} source */
  #read(source) {
    const report = (/** @type {Node[]} */ ...nodes) => {
      fill(result, ...nodes);
      if (!dialog.open) dialog.showModal();
    };
    const work = async (/** @type {AbortSignal} */ signal) => {
      fill(result, waiting("Reading…"));
      const body = typeof source === "string" ? (textIn(source) ?? source) : source;
      const response = await post(`read?${await readingQuery(form, source)}`, body, signal);
      /** @type {{records: Entry[], hasMore: boolean, warnings: string[]}} */
      const { records, hasMore, warnings } = await answerOf(response, signal);
      const [first] = records;
      if (!first) throw new Error(["there is no grid in it.", ...warnings.map(sentence)].join(" "));
      if (records.length === 1 && first.puzzle) return this.#choose(first, warnings);
      const notes = hasMore ? [`these are the first ${records.length}; Audit takes a whole file`] : [];
      report(
        html("div", { class: "choices" }, ...records.map((record) => this.#offer(record))),
        ...[...notes, ...warnings].map((note) => html("p", { class: "faint" }, sentence(note))),
      );
    };
    this.#reading.run(work, (cause) => report(failure(cause)));
  }

  /** @param {Entry} record */
  #offer(record) {
    const place = `Line ${record.line}`;
    if (record.error) return failure(`${place}: ${record.error}`);
    const element = button("", () => this.#choose(record, []));
    return fill(element, html("b", {}, record.id ?? place), html("span", { class: "faint" }, record.summary));
  }

  /**
   * @param {Entry} record
   * @param {string[]} warnings
   */
  #choose({ puzzle, note }, warnings) {
    const notes = [...(note ? [note] : []), ...warnings].map(sentence).join(" ");
    this.hasChosen = true;
    dialog.close();
    if (puzzle) this.#load(puzzle, notes, this.#isFromAddress);
  }
}
