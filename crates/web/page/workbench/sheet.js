// The owner of the puzzle that is being worked on, and of its history for undo.
//
// The server lays out each new shape or set of rules, and may refuse it. So changes wait in a queue, and each
// applies to the puzzle that the one before it left.

import { ask } from "../server.js";
import { Kept, ROOM } from "../session.js";

/** @typedef {{type: string, cells?: string[], rules?: Rule[], [argument: string]: unknown}} Rule */
/**
 * A puzzle as the server reads and writes it.
 * @typedef {{size: number, givens: string, box?: number[], regions?: string, layout?: unknown, rules?: Rule[]}} Spec
 */
/** @typedef {{cells: number[], step: [number, number]}} Ray The cells that an outside clue looks along. */

/**
 * @typedef {object} Board A shape and its rules, as the server lays them out.
 * @property {Spec} puzzle
 * @property {string} givens a symbol or a dot for each cell
 * @property {string} shape
 * @property {string} symbols
 * @property {string | null} legend the rules that have no sign
 * @property {[number, number]} extent
 * @property {number} side of a cell
 * @property {{name: string, x: number, y: number, allowed: string, top: number}[]} cells a label takes the top
 * @property {string} backdrop
 * @property {{text: string, cells: number[], enclosed: string[]}[]} rules in the order of the puzzle's
 * @property {Record<string, Ray[]>} rays by the scope of a tool
 * @property {number[] | null} regions of each cell, if they can be changed
 * @property {number[] | null} usualBox
 */

/** @typedef {{puzzle: Spec, flaw?: string}} Entry The flaw is what an audit found beside the puzzle. */
/** @typedef {Entry & {board: Board}} State */
/** @typedef {{cell: number, symbol: string}} Edit */
/** @typedef {"edit" | "load" | "return"} Cause A return is to a puzzle that the address or the session holds. */

export const EMPTY = ".";

/**
 * @param {unknown} a plain data
 * @param {unknown} b
 */
export function isSame(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/**
 * @param {Spec} puzzle
 * @returns {Spec}
 */
export function withoutGivens(puzzle) {
  return { ...puzzle, givens: EMPTY.repeat(puzzle.givens.length) };
}

export class Sheet {
  #kept = new Kept("sheet", { entries: /** @type {Entry[]} */ ([]), place: -1 });
  #entries = this.#kept.value.entries;
  #place = this.#kept.value.place;
  /** @type {Map<string, Board>} The boards are found by their puzzles without givens. */
  #boards = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #onChange;
  /** @type {State | undefined} There is none until the first puzzle has been laid out. */
  state;

  /** @param {(state: State, cause: Cause) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** After a reload, there is an entry before there is a state. */
  get entry() {
    return this.#entries[this.#place];
  }

  /**
   * @param {Entry} entry
   * @param {Cause} cause
   */
  load(entry, cause) {
    return this.#inTurn(() => this.#add(entry, cause));
  }

  /** @param {(puzzle: Spec) => Spec} changed */
  change(changed) {
    return this.#inTurn(async () => {
      if (!this.state) return;
      const puzzle = changed(this.state.puzzle);
      if (!isSame(puzzle, this.state.puzzle)) await this.#add({ puzzle }, "edit");
    });
  }

  /** @param {Edit[]} edits which are undone together */
  write(edits) {
    return this.change((puzzle) => {
      const symbols = [...puzzle.givens];
      for (const { cell, symbol } of edits) symbols[cell] = symbol;
      return { ...puzzle, givens: symbols.join("") };
    });
  }

  /**
   * Takes rules out and puts others in the place of the first, or else at the end.
   * @param {Rule[]} old
   * @param {Rule[]} added
   */
  replaceRules(old, added) {
    return this.change((puzzle) => {
      const rules = [...(puzzle.rules ?? [])];
      let first = rules.length;
      for (const rule of old) {
        const place = rules.findIndex((other) => isSame(other, rule));
        if (place < 0) continue;
        rules.splice(place, 1);
        first = Math.min(first, place);
      }
      return { ...puzzle, rules: rules.toSpliced(first, 0, ...added) };
    });
  }

  /** @param {number} steps -1 to undo, and 1 to redo */
  canTravel(steps) {
    return this.#place + steps in this.#entries;
  }

  /** @param {number} steps */
  travel(steps) {
    return this.#inTurn(async () => {
      const entry = this.#entries[this.#place + steps];
      if (!entry) return;
      const state = await this.#laidOut(entry);
      this.#place += steps;
      this.#show(state, "edit");
    });
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {Entry} entry
   * @param {Cause} cause
   */
  async #add(entry, cause) {
    const state = await this.#laidOut(entry);
    const added = { puzzle: state.puzzle, flaw: state.flaw };
    const isNew = !isSame(added, this.entry);
    if (isNew) this.#entries.splice(++this.#place, Infinity, added);
    this.#show(state, isNew || cause === "edit" ? cause : "return");
  }

  /**
   * Gives the entry with its board, and with its puzzle as the server spells it.
   * @param {Entry} entry
   * @returns {Promise<State>}
   */
  async #laidOut({ puzzle, flaw }) {
    const keyOf = (/** @type {Spec} */ spec) => JSON.stringify(withoutGivens(spec));
    const known = this.#boards.get(keyOf(puzzle));
    if (known) return { puzzle, flaw, board: known };
    /** @type {Board} */
    const board = await ask("board", { puzzle });
    const spelt = { ...board.puzzle, givens: board.givens };
    this.#boards.set(keyOf(spelt), board);
    return { puzzle: spelt, flaw, board };
  }

  /**
   * @param {State} state
   * @param {Cause} cause
   */
  #show(state, cause) {
    this.#kept.value = fitted(this.#entries, this.#place);
    this.#onChange((this.state = state), cause);
  }
}

/**
 * Gives the entries nearest to the present one that the session has room for.
 * @param {Entry[]} entries
 * @param {number} place
 */
function fitted(entries, place) {
  const size = (/** @type {number} */ at) =>
    at in entries ? JSON.stringify(entries[at]).length + 1 : Infinity;
  let [first, last, room] = [place, place, ROOM - size(place) - 100];
  while (size(first - 1) <= room) room -= size(--first);
  while (size(last + 1) <= room) room -= size(++last);
  return { entries: entries.slice(first, last + 1), place: place - first };
}
