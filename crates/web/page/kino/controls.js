// Kino by mouse, touch and keyboard.

import { SIZE } from "./game.js";
import { board, tiles } from "./tiles.js";

/**
 * @typedef {object} Moves
 * @property {(place: number) => void} select
 * @property {(place: number) => void} cycle
 * @property {(place: number) => void} confirm
 * @property {(place: number, value: number) => void} write
 */

const HOLD_MILLISECONDS = 350;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0], ArrowLeft: [0, -1] };

/** @param {Moves} moves */
export function listen(moves) {
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  tiles.forEach((tile, place) => {
    tile.addEventListener("focus", () => moves.select(place));
    listenToPointer(tile, place, moves);
    tile.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event, place, moves))
        event.preventDefault();
    });
  });
}

/**
 * Some browsers take a long touch for a right click and some do not, so it is timed here.
 * @param {HTMLElement} tile
 * @param {number} place
 * @param {Moves} moves
 */
function listenToPointer(tile, place, moves) {
  let [timer, isTouch, wasHeld] = [0, false, false];
  const onHold = () => {
    wasHeld = true;
    moves.confirm(place);
  };
  tile.addEventListener("pointerdown", ({ pointerType }) => {
    [isTouch, wasHeld] = [pointerType === "touch", false];
    if (isTouch) timer = window.setTimeout(onHold, HOLD_MILLISECONDS);
  });
  for (const type of ["pointerup", "pointercancel"]) tile.addEventListener(type, () => clearTimeout(timer));
  tile.addEventListener("contextmenu", () => isTouch || moves.confirm(place));
  tile.addEventListener("click", () => wasHeld || moves.cycle(place));
  tile.addEventListener("keydown", () => (isTouch = wasHeld = false));
}

/**
 * Space needs nothing here, since it clicks the tile.
 * @param {KeyboardEvent} event
 * @param {number} place
 * @param {Moves} moves
 * @returns whether the key has a meaning
 */
function press({ key, repeat }, place, moves) {
  const arrow = ARROWS[key];
  const wrap = (/** @type {number} */ line) => (line + SIZE) % SIZE;
  if (arrow)
    tiles[SIZE * wrap(Math.floor(place / SIZE) + arrow[0]) + wrap((place % SIZE) + arrow[1])]?.focus();
  else if (/^[0-4]$/.test(key)) moves.write(place, Number(key));
  else if (key === "Backspace" || key === "Delete") moves.write(place, 0);
  else if (key !== "Enter") return false;
  else if (!repeat) moves.confirm(place);
  return true;
}
