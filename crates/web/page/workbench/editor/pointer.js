// Selects cells with a mouse or a finger: a tap takes a cell or lets it go, and a drag takes all that it crosses.

import { grid } from "../board.js";

/** @import { Selection } from "./selection.js" */

/** A drag misses the corners of cells, so that it can go diagonally. This is its reach, in sides of a cell. */
const REACH = 0.7;
/** A fast drag is followed in steps of this many sides. */
const STRIDE = 1 / 6;

/**
 * @param {Selection} selection
 * @param {() => boolean} selects whether the tool takes cells, and not only the cursor
 */
export function listenToPointer(selection, selects) {
  /** @type {{point: DOMPoint, place: number, releases: boolean} | undefined} */
  let drag;

  grid.addEventListener("pointerdown", (event) => {
    const data = (/** @type {string} */ name) =>
      event.target instanceof Element ? event.target.closest(`[${name}]`)?.getAttribute(name) : null;
    const [cell, ray] = [data("data-cell"), selection.rays?.[Number(data("data-ray") ?? NaN)]];
    if (event.button !== 0 || !event.isPrimary) return;
    if (ray) selection.set(ray.cells);
    if (!cell) return;
    const place = Number(cell);
    selection.moveTo(place);
    if (!selects()) return;
    drag = { point: onBoard(event), place, releases: selection.cells.includes(place) };
    if (!drag.releases) selection.toggle(place);
    // The cells are drawn anew as findings arrive, and a touch would end with the one that it began on.
    grid.setPointerCapture(event.pointerId);
  });
  grid.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const point = onBoard(event);
    for (const place of crossed(selection, drag.point, point)) {
      if (place === drag.place) continue;
      drag = { point, place, releases: false };
      selection.moveTo(place);
      selection.extend(place);
    }
    drag.point = point;
  });
  grid.addEventListener("pointerup", () => {
    if (drag?.releases) selection.toggle(drag.place);
    drag = undefined;
  });
  grid.addEventListener("pointercancel", () => (drag = undefined));
}

/** @param {PointerEvent} event */
function onBoard({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(grid.getScreenCTM()?.inverse());
}

/**
 * @param {Selection} selection
 * @param {DOMPoint} from
 * @param {DOMPoint} to
 */
function* crossed({ board }, from, to) {
  if (!board) return;
  const { side, cells } = board;
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (side * STRIDE));
  for (let step = 1; step <= steps; step++) {
    const [x, y] = [from.x + ((to.x - from.x) * step) / steps, from.y + ((to.y - from.y) * step) / steps];
    const place = cells.findIndex((cell) => {
      const [across, down] = [Math.abs((x - cell.x) / side - 0.5), Math.abs((y - cell.y) / side - 0.5)];
      return Math.max(across, down) <= 0.5 && across + down <= REACH;
    });
    if (place >= 0) yield place;
  }
}
