// What the editor draws over the grid: the cursor, the selection, the places for outside clues, and draft regions.

import { fill, set, svg } from "../../dom.js";
import { grid, inset, toolLayer } from "../board.js";
import { isSame } from "../sheet.js";

/** @import { Board, Ray } from "../sheet.js" */
/** @import { Selection } from "./selection.js" */

/** Hues that lie this far apart never come close to an earlier one. */
const GOLDEN_ANGLE = 137.5;

const [regions, selected, handles] = [svg("g"), svg("g", { class: "selection" }), svg("g")];
const cursor = svg("rect", { class: "cursor", rx: 3 });
fill(toolLayer, regions, selected, handles, cursor);

/** @param {Selection} selection */
export function showCursor({ board, cursor: place }) {
  const cell = board?.cells[place];
  if (!board || !cell) return;
  set(cursor, inset(board.side, 1.5, cell));
  set(grid, { "aria-activedescendant": cell.name });
}

export function scrollToCursor() {
  cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {Selection} selection
 * @param {boolean} isOrdered
 */
export function showSelection({ board, cells, rays = [] }, isOrdered) {
  if (!board) return;
  const { side } = board;
  const corners = cells.flatMap((cell) => board.cells[cell] ?? []);
  const points = corners.map(({ x, y }) => `${x + side / 2},${y + side / 2}`).join(" ");
  fill(
    selected,
    ...[...new Set(corners)].map((corner) => svg("rect", inset(side, 0, corner))),
    isOrdered && svg("polyline", { points }),
    isOrdered &&
      corners[0] &&
      svg("circle", { cx: corners[0].x + side / 2, cy: corners[0].y + side / 2, r: side / 6 }),
  );
  fill(
    handles,
    ...rays.map((ray, place) => set(handle(board, ray, isSame(ray.cells, cells)), { "data-ray": place })),
  );
  board.cells.forEach(({ name }, place) => {
    grid.getElementById(name)?.setAttribute("aria-selected", String(cells.includes(place)));
  });
}

/**
 * Draws a place for an outside clue, with an arrow unless a clue stands there.
 * @param {Board} board
 * @param {Ray} ray
 * @param {boolean} isChosen
 */
function handle({ side, cells, rules }, ray, isChosen) {
  const [{ x, y } = { x: 0, y: 0 }, [down, across]] = [cells[ray.cells[0] ?? 0], ray.step];
  // Two diagonals start from each place, so their handles are smaller, and nearer to their cells.
  const [distance, radius] = down && across ? [0.75 * side, side / 4] : [0.92 * side, 0.4 * side];
  const middle = `${x + side / 2 - across * distance} ${y + side / 2 - down * distance}`;
  const transform = `translate(${middle}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  const isTaken = rules.some((rule) => isSame(rule.cells, ray.cells));
  const arrow = !isTaken && svg("path", { d: "M-6 0H6M1-5L6 0L1 5" });
  return svg(
    "g",
    { class: isChosen ? "handle chosen" : "handle", transform },
    svg("circle", { r: radius }),
    arrow,
  );
}

/**
 * @param {Board} board
 * @param {number[]} labels the region of each cell, or none
 */
export function showRegions({ side, cells, symbols }, labels) {
  const draw = (/** @type {number} */ label, /** @type {number} */ place) => {
    const { x, y } = cells[place] ?? { x: 0, y: 0 };
    const tint = svg("rect", {
      ...inset(side, 0, { x, y }),
      fill: `hsl(${label * GOLDEN_ANGLE} 70% 55% / 0.3)`,
    });
    return svg(
      "g",
      { class: "region" },
      tint,
      svg("text", { x: x + side - 4, y: y + side - 4 }, symbols[label]),
    );
  };
  fill(regions, ...labels.map(draw));
}
