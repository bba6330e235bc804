// Draws the grid: the server's backdrop, the givens, and what a panel lays over them.

import { byId, drawing, fill, set, svg } from "../dom.js";
import { EMPTY } from "./sheet.js";

/** @import { Board, State } from "./sheet.js" */

/**
 * @typedef {object} Overlay
 * @property {number[]} [faults] cells that are to blame
 * @property {number[]} [notes] cells that are worth a look
 * @property {number[]} [free] cells in which solutions differ
 * @property {ArrayLike<string> | null} [values] one or more symbols for each cell
 * @property {string | null} [backdrop] in place of the board's own
 */

/** As in the drawings of an explanation, so that the grid stays where it is. */
const MARGIN = 24;
const EDGE = 4;

const [stage, figure] = [byId("stage", HTMLElement), byId("figure", HTMLElement)];
const layers = { backdrop: svg("g", { "aria-hidden": "true" }), cells: svg("g"), pointers: svg("g") };
const cursor = svg("rect", { class: "cursor", rx: 3 });
export const grid = fill(byId("grid", SVGSVGElement), layers.backdrop, layers.cells, layers.pointers, cursor);

/** @type {Board | undefined} */
let laidOut;
/** @type {SVGGElement[]} */
let cells = [];
let shownBackdrop = "";

/** @param {Board} board */
function layOut(board) {
  laidOut = board;
  const [width, height] = [board.extent[0] + MARGIN + EDGE, board.extent[1] + MARGIN + EDGE];
  set(grid, { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}` });
  stage.style.setProperty("--across", String(width / board.side));
  stage.style.setProperty("--ratio", String(width / height));
  /** @type {Map<number, SVGGElement>} */
  const rows = new Map();
  cells = board.cells.map(({ name, x, y }, place) => {
    const cell = svg("g", {
      id: name,
      role: "gridcell",
      "data-cell": place,
      transform: `translate(${x} ${y})`,
    });
    const row = rows.get(y) ?? svg("g", { role: "row" });
    rows.set(y, row);
    return row.appendChild(cell);
  });
  fill(layers.cells, ...rows.values());
}

/**
 * @param {State} state
 * @param {Overlay} overlay
 */
export function paint({ board, givens }, overlay = {}) {
  if (board !== laidOut) layOut(board);
  const backdrop = overlay.backdrop ?? board.backdrop;
  if (backdrop !== shownBackdrop) fill(layers.backdrop, drawing((shownBackdrop = backdrop)));
  const [faults, notes, free] = [new Set(overlay.faults), new Set(overlay.notes), new Set(overlay.free)];
  const { side } = board;
  board.cells.forEach(({ name, allowed }, place) => {
    const [cell, given] = [cells[place], givens.charAt(place)];
    if (!cell) return;
    const values = given === EMPTY ? (overlay.values?.[place] ?? allowed) : given;
    const mark = faults.has(place) ? "at fault" : notes.has(place) ? "marked" : free.has(place) && "free";
    const content = given !== EMPTY ? given : values ? `empty, may be ${[...values].join(" ")}` : "empty";
    set(cell, { "aria-label": [name, content, mark].filter(Boolean).join(", ") });
    fill(
      cell,
      svg("rect", { class: free.has(place) ? "ground free" : "ground", width: side, height: side }),
      mark === "at fault" && svg("rect", { class: "fault", ...inset(side, 4), rx: 4 }),
      mark === "marked" && svg("circle", { class: "note", cx: side / 2, cy: side / 2, r: side / 2 - 4 }),
      ...written(board, values, given === EMPTY ? "solved" : "given"),
    );
  });
  point([]);
  showFigure(null);
}

/**
 * @param {number} side
 * @param {number} gap
 */
function inset(side, gap, { x, y } = { x: 0, y: 0 }) {
  return { x: x + gap, y: y + gap, width: side - 2 * gap, height: side - 2 * gap };
}

/**
 * One value large, or several small. All of them would say nothing.
 * @param {Board} board
 * @param {string} values
 * @param {string} kind
 */
function written({ side, symbols }, values, kind) {
  if (values.length === 1) return [svg("text", { class: kind, x: side / 2, y: side / 2 }, values)];
  const across = Math.ceil(Math.sqrt(symbols.length));
  const [down, pitch] = [Math.ceil(symbols.length / across), (side - 6) / across];
  return [...(values === symbols ? "" : values)].map((value) => {
    const place = symbols.indexOf(value);
    const x = side / 2 + pitch * ((place % across) - (across - 1) / 2);
    const y = side / 2 + pitch * (Math.floor(place / across) - (down - 1) / 2);
    return svg("text", { class: "pencil", x, y, "font-size": 0.82 * Math.min(pitch, 16) }, value);
  });
}

/**
 * Outlines the cells that a button would change.
 * @param {number[]} places
 */
export function point(places) {
  const outline = (/** @type {number} */ place) =>
    laidOut && svg("rect", { class: "pointer", ...inset(laidOut.side, 1, laidOut.cells[place]), rx: 4 });
  fill(layers.pointers, ...places.map(outline));
}

/** @param {number} place */
export function showCursor(place) {
  const cell = laidOut?.cells[place];
  if (!laidOut || !cell) return;
  set(cursor, inset(laidOut.side, 1.5, cell));
  set(grid, { "aria-activedescendant": cell.name });
  if (document.activeElement === grid) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Shows a drawing of the server's in place of the grid, or with `null` the grid again.
 * @param {string | null} text
 */
export function showFigure(text) {
  const element = text === null ? null : drawing(text);
  element?.classList.add("board");
  fill(figure, element).hidden = element === null;
  grid.toggleAttribute("hidden", element !== null);
}
