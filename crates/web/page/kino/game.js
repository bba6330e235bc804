// The rules of Kino. A value is from 1 to 4, and 0 is an empty cell.

/** @typedef {{value: number, answer: number, state: "given" | "open" | "confirmed"}} Cell */

export const SIZE = 4;

/**
 * @param {string} givens
 * @param {string} solution
 * @returns {Cell[]}
 */
export function dealt(givens, solution) {
  return [...solution].map((symbol, place) => {
    const [answer, isGiven] = [Number(symbol), givens[place] === symbol];
    return { answer, value: isGiven ? answer : 0, state: isGiven ? "given" : "open" };
  });
}

export class Game {
  /** @type {"playing" | "won" | "lost"} */
  outcome = "playing";

  /**
   * @param {Cell[]} cells
   * @param {string} variant in A a wrong confirmation loses; in B unlocking releases every cell
   */
  constructor(cells, variant) {
    this.cells = cells;
    this.variant = variant;
  }

  get unconfirmed() {
    return this.cells.filter(({ state }) => state === "open").length;
  }

  /**
   * @param {number} place
   * @param {number} value
   */
  write(place, value) {
    const cell = this.cells[place];
    if (this.outcome === "playing" && cell?.state === "open") cell.value = value;
  }

  /** @param {number} place */
  cycle(place) {
    this.write(place, ((this.cells[place]?.value ?? 0) + 1) % (SIZE + 1));
  }

  /**
   * Locks a cell, or in variant B unlocks one that is locked.
   * @param {number} place
   */
  confirm(place) {
    const cell = this.cells[place];
    if (this.outcome !== "playing" || !cell?.value) return;
    if (cell.state === "open") {
      cell.state = "confirmed";
      if (this.variant === "A" && cell.value !== cell.answer) this.outcome = "lost";
      if (this.cells.every(({ state, value, answer }) => state !== "open" && value === answer))
        this.outcome = "won";
    } else if (cell.state === "confirmed" && this.variant === "B") {
      for (const other of this.cells) if (other.state === "confirmed") other.state = "open";
    }
  }
}
