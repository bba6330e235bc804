// All that is asked about one puzzle whichever tab is open. It tells of each answer by a `change` event.

import { pursue } from "../errors.js";
import { ask, firstRow, follow, post } from "../server.js";

/** @import { Edit, State } from "./sheet.js" */

/** @typedef {{status: string, reason: string | null, solutions: string[], clashes: number[]}} Verdict */
/** @typedef {{found: number, exact: boolean, estimate?: {power: number, isRough: boolean}}} Count */
/** @typedef {{text: string, edits: Edit[]}} Repair */
/** @typedef {{rule: number, isUnique: boolean}} Removal A rule by its place, and what is left without it. */
/**
 * @typedef {object} Diagnosis A part is null until it has been found.
 * @property {string[]} sentences the first is the verdict; those that start with spaces are items
 * @property {number[]} faults
 * @property {number[]} notes
 * @property {string | null} backdrop
 * @property {string[] | null} possible
 * @property {Repair[] | null} repairs
 * @property {number[]} conflictingRules
 * @property {Removal[] | null} spareRules
 * @property {Removal[] | null} mendingRules
 * @property {string} [next] what is being looked for, unless this is all
 */

export class Inquiry extends EventTarget {
  /** @type {Verdict | undefined} */
  verdict;
  /** @type {Diagnosis | undefined} */
  diagnosis;
  /** @type {Count | undefined} */
  count;
  /** @type {string | null | undefined} */
  difficulty;
  /** @type {string | undefined} The solution that is written into the grid. */
  solution;
  /** @type {Record<string, string | undefined>} Why each question failed, if it did. */
  failures = {};
  #controller = new AbortController();

  /** @param {State} state */
  constructor(state) {
    super();
    this.state = state;
  }

  start() {
    const { puzzle } = this.state;
    this.#pursue("verdict", async (signal) => {
      /** @type {Verdict} */
      const verdict = await ask("verdict", { puzzle }, signal);
      this.update({ verdict });
      if (verdict.status !== "unknown") this.#follow("diagnosis");
      if (verdict.status === "multiple") this.#follow("count");
      if (verdict.status === "unique") {
        this.#pursue("difficulty", async (signal) => {
          const { difficulty } = await firstRow("rate", puzzle, { columns: "difficulty" }, signal);
          this.update({ difficulty });
        });
      }
    });
  }

  cancel() {
    this.#controller.abort();
  }

  /** @param {Partial<Inquiry>} found */
  update(found) {
    Object.assign(this, found);
    if (!this.#controller.signal.aborted) this.dispatchEvent(new Event("change"));
  }

  /** @param {"diagnosis" | "count"} name */
  #follow(name) {
    this.#pursue(name, async (signal) => {
      const take = (/** @type {unknown} */ answer) => this.update({ [name]: answer });
      take(
        await follow(await post(name, JSON.stringify({ puzzle: this.state.puzzle }), signal), take, signal),
      );
    });
  }

  /**
   * @param {string} name
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  #pursue(name, work) {
    const fail = (/** @type {string | undefined} */ cause) =>
      this.update({ failures: { ...this.failures, [name]: cause } });
    const afresh = (/** @type {AbortSignal} */ signal) => {
      fail(undefined);
      return work(signal);
    };
    pursue(afresh, fail, this.#controller.signal);
  }
}
