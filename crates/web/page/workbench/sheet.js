// The puzzle that is being worked on, and its history.

/**
 * A puzzle as the server reads and writes it.
 * @typedef {{size: number, givens: string, box?: number[], layout?: unknown, rules?: object[]}} Spec
 */

/**
 * @typedef {object} Board A shape and its rules, as the server lays them out.
 * @property {Spec} puzzle
 * @property {string} givens a symbol or a dot for each cell
 * @property {string} shape
 * @property {string} symbols
 * @property {string | null} legend the rules that have no sign
 * @property {[number, number]} extent
 * @property {number} side of a cell
 * @property {{name: string, x: number, y: number, allowed: string}[]} cells
 * @property {string} backdrop
 */

/** @typedef {{board: Board, givens: string}} State */
/** @typedef {{cell: number, symbol: string}} Edit */

export const EMPTY = ".";

/**
 * @param {State} state
 * @returns {Spec}
 */
export function specOf({ board, givens }) {
  return { ...board.puzzle, givens };
}

/** @param {State} state */
export function countGivens({ givens }) {
  return givens.replaceAll(EMPTY, "").length;
}

export class Sheet {
  /** @type {State[]} */
  #states = [];
  #place = -1;
  #onChange;

  /** @param {(state: State) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** There is none until the first puzzle has been loaded. */
  get state() {
    return this.#states[this.#place];
  }

  /** @param {Board} board */
  load(board) {
    this.#push({ board, givens: board.givens });
  }

  /** @param {Edit[]} edits which are undone together */
  edit(edits) {
    if (!this.state) return;
    const symbols = [...this.state.givens];
    for (const { cell, symbol } of edits) symbols[cell] = symbol;
    const givens = symbols.join("");
    if (givens !== this.state.givens) this.#push({ ...this.state, givens });
  }

  clear() {
    this.edit(this.state?.board.cells.map((_, cell) => ({ cell, symbol: EMPTY })) ?? []);
  }

  /** @param {number} steps -1 to undo, and 1 to redo */
  canTravel(steps) {
    return this.#place + steps in this.#states;
  }

  /** @param {number} steps */
  travel(steps) {
    const state = this.#states[this.#place + steps];
    if (!state) return;
    this.#place += steps;
    this.#onChange(state);
  }

  /** @param {State} state */
  #push(state) {
    this.#states.splice(this.#place + 1, Infinity, state);
    this.travel(1);
  }
}
