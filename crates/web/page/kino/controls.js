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

/** A wrong confirmation can lose the game, so a hold is far longer than a slow tap. */
const HOLD_MILLISECONDS = 900;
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
 * Browsers differ in whether a long touch is a click, a right click or nothing, so touches are judged here.
 * @param {HTMLElement} tile
 * @param {number} place
 * @param {Moves} moves
 */
function listenToPointer(tile, place, moves) {
  let [timer, isTouch] = [0, false];
  /** @returns whether the touch was still undecided */
  const release = () => {
    clearTimeout(timer);
    const wasHeld = tile.classList.contains("held");
    tile.classList.remove("held");
    return wasHeld;
  };
  tile.style.setProperty("--hold", `${HOLD_MILLISECONDS}ms`);
  tile.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
    if (!isTouch) return;
    tile.classList.add("held");
    timer = window.setTimeout(() => release() && moves.confirm(place), HOLD_MILLISECONDS);
  });
  tile.addEventListener("pointerup", () => release() && moves.cycle(place));
  tile.addEventListener("pointercancel", release);
  tile.addEventListener("contextmenu", () => isTouch || moves.confirm(place));
  tile.addEventListener("click", () => isTouch || moves.cycle(place));
  tile.addEventListener("keydown", () => (isTouch = false));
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
