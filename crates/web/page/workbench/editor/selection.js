// The cursor and the selected cells, in the order in which they were chosen.

/** @import { Board, Ray } from "../sheet.js" */

export class Selection extends EventTarget {
  cursor = 0;
  /** @type {number[]} */
  cells = [];
  /** The scope of the tool, which says what lists of cells make sense. */
  scope = "cells";
  /** @type {Board | undefined} */
  board;

  /** @returns {Ray[] | undefined} The places for the tool's outside clues, if that is what it makes. */
  get rays() {
    return this.board?.rays[this.scope];
  }

  /** @param {number} place */
  moveTo(place) {
    this.cursor = place;
    this.dispatchEvent(new Event("move"));
  }

  /** @param {number[]} cells */
  set(cells) {
    this.cells = cells;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} place */
  toggle(place) {
    if (!this.cells.includes(place)) this.#add(place);
    else if (this.rays) this.#restart(place);
    else this.set(this.cells.filter((cell) => cell !== place));
  }

  /**
   * Goes on to a cell, as a drag does. A step back takes the last cell off again.
   * @param {number} place
   */
  extend(place) {
    const isNew = this.scope === "line" ? place !== this.cells.at(-1) : !this.cells.includes(place);
    if (place === this.cells.at(-2) && !this.rays) this.set(this.cells.slice(0, -1));
    else if (isNew) this.#add(place);
  }

  /** @param {number} place */
  #add(place) {
    const cells = this.#completed([...this.cells, place]);
    if (cells) this.set(cells);
    else this.#restart(place);
  }

  /** @param {number} place */
  #restart(place) {
    this.set(this.#completed([place]) ?? []);
  }

  /**
   * The start of an outside clue's line stands for all of it, as soon as no other starts so.
   * @param {number[]} cells
   * @returns {number[] | undefined} nothing if the scope allows no list that starts with these cells
   */
  #completed(cells) {
    if (!this.rays) return this.scope === "pair" && cells.length > 2 ? undefined : cells;
    const fitting = this.rays.filter((ray) => cells.every((cell, place) => ray.cells[place] === cell));
    return fitting.length > 1 ? cells : fitting[0]?.cells;
  }
}

/**
 * The nearest cell in a direction, across any hole; at the edge, the cell itself.
 * @param {Board} board
 * @param {number} from
 * @param {[number, number]} direction
 */
export function nextCell({ cells }, from, [across, down]) {
  const { x, y } = cells[from] ?? { x: 0, y: 0 };
  const distances = cells.map((cell) => {
    const isAhead = Math.sign(cell.x - x) === across && Math.sign(cell.y - y) === down;
    return isAhead ? Math.abs(cell.x - x + cell.y - y) : Infinity;
  });
  const least = Math.min(...distances);
  return least === Infinity ? from : distances.indexOf(least);
}
