// Draws Kino's grid. Symbols differ in shape and states in their frame, so that nothing rests on colour.

import { byId, fill, html, set, svg } from "../dom.js";
import { SIZE } from "./game.js";

/** @import { Game } from "./game.js" */

const SHAPES = [
  { name: "circle", path: "M50 14a36 36 0 1 0 0 72a36 36 0 1 0 0-72z" },
  { name: "triangle", path: "M50 14L89 83H11z" },
  { name: "square", path: "M18 18H82V82H18z" },
  { name: "star", path: "M50 10L61 38L91 40L68 59L75 88L50 72L25 88L32 59L9 40L39 38z" },
];

export const tiles = Array.from({ length: SIZE * SIZE }, () => html("button", { type: "button" }));
export const board = fill(byId("tiles", HTMLElement), ...tiles);

/**
 * @param {number} value
 * @param {boolean} asDigit
 */
function symbol(value, asDigit) {
  const shape = SHAPES[value - 1];
  if (!shape) return null;
  const figure = asDigit ? svg("text", { x: 50, y: 52 }, String(value)) : svg("path", { d: shape.path });
  return svg("svg", { viewBox: "0 0 100 100", class: shape.name, "aria-hidden": "true" }, figure);
}

/**
 * A lost game shows the cell that lost it, and what belonged in the open ones.
 * @param {Game | null} game
 * @param {number} cursor
 * @param {boolean} asDigits
 */
export function drawTiles(game, cursor, asDigits) {
  set(board, { "data-outcome": game?.outcome ?? "waiting" });
  tiles.forEach((tile, place) => {
    const { value, answer, state } = game?.cells[place] ?? { value: 0, answer: 0, state: "open" };
    const isLost = game?.outcome === "lost";
    const look = !isLost ? state : state === "open" ? "revealed" : value === answer ? state : "wrong";
    const shown = look === "revealed" ? answer : value;
    const name = shown === 0 ? "empty" : asDigits ? shown : SHAPES[shown - 1]?.name;
    const where = `row ${Math.floor(place / SIZE) + 1}, column ${(place % SIZE) + 1}`;
    set(tile, {
      "data-state": look,
      "aria-label": `${where}: ${name}, ${look}`,
      tabindex: place === cursor ? 0 : -1,
    });
    fill(tile, symbol(shown, asDigits));
  });
}
