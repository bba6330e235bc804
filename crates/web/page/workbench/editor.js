// Turns keys, clicks and the keypad into edits. Typing moves on, so that a grid can be copied in one go.

import { button, byId, fill } from "../dom.js";
import { grid, showCursor } from "./board.js";
import { EMPTY } from "./sheet.js";

/** @import { Board, Sheet } from "./sheet.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
const BLANKS = [EMPTY, "0", " "];

export class Editor {
  #sheet;
  /** @type {Board | undefined} */
  #board;
  #cursor = 0;
  /** Whether typing brought the cursor here, so that Backspace means the cell before. */
  #hasMovedOn = false;

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.#sheet = sheet;
    grid.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#press(event.key)) event.preventDefault();
    });
    grid.addEventListener("pointerdown", ({ target }) => {
      const place = target instanceof Element && target.closest("[data-cell]")?.getAttribute("data-cell");
      if (place) this.moveTo(Number(place));
    });
  }

  /** @param {Board} board */
  adopt(board) {
    if (board === this.#board) return;
    this.#board = board;
    const keys = [...board.symbols].map((symbol) => button(symbol, () => this.#type(symbol)));
    const blank = button("·", () => this.#type(EMPTY), { "aria-label": "Empty cell" });
    fill(byId("keypad", HTMLElement), ...keys, blank);
    this.moveTo(0);
  }

  /** @param {number} place */
  moveTo(place, hasMovedOn = false) {
    this.#hasMovedOn = hasMovedOn;
    showCursor((this.#cursor = place));
  }

  /**
   * @param {string} key
   * @returns whether the key has a meaning here
   */
  #press(key) {
    const [board, arrow] = [this.#board, ARROWS[key]];
    if (!board) return false;
    if (arrow) this.moveTo(nextCell(board, this.#cursor, arrow));
    else if (key === "Home") this.moveTo(0);
    else if (key === "End") this.moveTo(board.cells.length - 1);
    else if (key === "Delete") this.#write(EMPTY);
    else if (key === "Backspace") this.#takeBack();
    else if (BLANKS.includes(key)) this.#type(EMPTY);
    else if (key.length === 1 && board.symbols.includes(key.toUpperCase())) this.#type(key.toUpperCase());
    else return false;
    return true;
  }

  /** @param {string} symbol */
  #write(symbol) {
    this.#sheet.edit([{ cell: this.#cursor, symbol }]);
  }

  /** @param {string} symbol */
  #type(symbol) {
    this.#write(symbol);
    const hasNext = this.#cursor + 1 < (this.#board?.cells.length ?? 0);
    this.moveTo(this.#cursor + Number(hasNext), hasNext);
  }

  #takeBack() {
    const goesBack = this.#hasMovedOn || this.#sheet.state?.givens[this.#cursor] === EMPTY;
    if (goesBack) this.moveTo(Math.max(0, this.#cursor - 1), true);
    this.#write(EMPTY);
  }
}

/**
 * The nearest cell in a direction, across any hole; at the edge, the cell itself.
 * @param {Board} board
 * @param {number} from
 * @param {[number, number]} direction
 */
function nextCell({ cells }, from, [across, down]) {
  const { x, y } = cells[from] ?? { x: 0, y: 0 };
  const distances = cells.map((cell) => {
    const isAhead = Math.sign(cell.x - x) === across && Math.sign(cell.y - y) === down;
    return isAhead ? Math.abs(cell.x - x + cell.y - y) : Infinity;
  });
  const least = Math.min(...distances);
  return least === Infinity ? from : distances.indexOf(least);
}
