// Draws the grid: the server's backdrop, the givens, and what has been found out about them.

import { byId, drawing, fill, set, svg } from "../dom.js";
import { EMPTY, isSame } from "./sheet.js";

/** @import { Inquiry } from "./inquiry.js" */
/** @import { Board } from "./sheet.js" */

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
/** The editor draws in this layer. */
export const toolLayer = svg("g");
export const grid = fill(
  byId("grid", SVGSVGElement),
  layers.backdrop,
  layers.cells,
  layers.pointers,
  toolLayer,
);

/** @type {Board | undefined} */
let laidOut;
/** @type {SVGGElement[]} */
let cells = [];
let shownBackdrop = "";

/**
 * Sets how much is shown around the cells.
 * @param {Board} board
 * @param {boolean} needsClues whether there must be room for outside clues, even before the first
 */
export function frame({ extent, side, cells }, needsClues) {
  const room = needsClues && cells[0]?.x === 0 ? side : 0;
  const around = MARGIN + EDGE + 2 * room;
  const [width, height] = [extent[0] + around, extent[1] + around];
  set(grid, { viewBox: `${-MARGIN - room} ${-MARGIN - room} ${width} ${height}` });
  grid.classList.toggle("with-clues", needsClues);
  stage.style.setProperty("--across", String(width / side));
  stage.style.setProperty("--ratio", String(width / height));
}

/** @param {Board} board */
function layOut(board) {
  const places = (/** @type {Board | undefined} */ own) => own?.cells.map(({ name, x, y }) => [name, x, y]);
  const hasMoved = !isSame(places(board), places(laidOut));
  laidOut = board;
  point([]);
  if (!hasMoved) return;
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
 * @param {Inquiry} inquiry
 * @returns {Overlay}
 */
function overlayOf({ verdict, diagnosis, solution }) {
  if (verdict?.status === "multiple") {
    const free = diagnosis?.possible?.flatMap((values, cell) => (values.length > 1 ? [cell] : []));
    // A tint says nothing while nearly all cells would have it.
    const isTelling = free && 2 * free.length < (diagnosis?.possible?.length ?? 0);
    return { free: isTelling ? free : [], values: solution ?? diagnosis?.possible };
  }
  return solution ? { values: solution } : (diagnosis ?? { faults: verdict?.clashes });
}

/** @param {Inquiry} inquiry */
export function paint(inquiry) {
  const [{ board, puzzle }, overlay] = [inquiry.state, overlayOf(inquiry)];
  if (board !== laidOut) layOut(board);
  const backdrop = overlay.backdrop ?? board.backdrop;
  if (backdrop !== shownBackdrop) fill(layers.backdrop, drawing((shownBackdrop = backdrop)));
  const [faults, notes, free] = [new Set(overlay.faults), new Set(overlay.notes), new Set(overlay.free)];
  const { side } = board;
  board.cells.forEach(({ name, allowed, top }, place) => {
    const [cell, given] = [cells[place], puzzle.givens.charAt(place)];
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
      ...written(board, values, given === EMPTY ? "solved" : "given", top),
    );
  });
}

/**
 * @param {number} side
 * @param {number} gap
 */
export function inset(side, gap, { x, y } = { x: 0, y: 0 }) {
  return { x: x + gap, y: y + gap, width: side - 2 * gap, height: side - 2 * gap };
}

/**
 * One value large, or several small. All of them would say nothing.
 * @param {Board} board
 * @param {string} values
 * @param {string} kind
 * @param {number} top the room that a label takes
 */
function written({ side, symbols }, values, kind, top) {
  if (values.length === 1) return [svg("text", { class: kind, x: side / 2, y: side / 2 }, values)];
  const across = Math.ceil(Math.sqrt(symbols.length));
  const [down, pitch] = [Math.ceil(symbols.length / across), (side - 6) / across];
  const rise = Math.min(pitch, (side - top - 4) / down);
  return [...(values === symbols ? "" : values)].map((value) => {
    const place = symbols.indexOf(value);
    const x = side / 2 + pitch * ((place % across) - (across - 1) / 2);
    const y = (side + top - (top ? 2 : 0)) / 2 + rise * (Math.floor(place / across) - (down - 1) / 2);
    return svg(
      "text",
      { class: "pencil", x, y, "font-size": Math.min(0.82 * Math.min(pitch, 16), rise) },
      value,
    );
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

export function isGridShown() {
  return !grid.hasAttribute("hidden");
}
