// The owner of the focus. In the workbench, keys are for the grid unless a field has the focus, and a control
// hands the focus back once it has done its work.

import { byId } from "./dom.js";
import { isShown } from "./navigation.js";

const FIELDS = "input:not([type=checkbox]), textarea, select, dialog[open]";
const CONTROLS = "button, a, summary, input[type=checkbox]";
const ACTIVATORS = [" ", "Enter"];

const grid = byId("grid", SVGSVGElement);

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
function isIn(target, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}

/**
 * Whether a key or a paste is for the workbench, and not for a field, a dialog or another view.
 * @param {Event} event
 */
export function isForWorkbench(event) {
  if (!isShown("workbench") || isIn(event.target, FIELDS) || document.querySelector("dialog[open]"))
    return false;
  // Whoever has reached a control by Tab must be able to press it.
  return !(event instanceof KeyboardEvent && ACTIVATORS.includes(event.key) && isIn(event.target, CONTROLS));
}

export function focusGrid() {
  if (!isShown("workbench") || document.querySelector("dialog[open]")) return;
  // The grid is hidden during an explanation, and cannot take the focus then.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  grid.focus({ preventScroll: true });
}

/** Leaves the focus where someone is typing. */
export function offerFocusToGrid() {
  if (!isIn(document.activeElement, FIELDS)) focusGrid();
}

addEventListener("click", ({ target, detail }) => {
  // By keyboard one steps through tabs, solutions and lists without losing one's place.
  const isBrowsing = detail === 0 && isIn(target, "#findings, summary");
  if (isIn(target, CONTROLS) && !isBrowsing) offerFocusToGrid();
});
addEventListener("submit", focusGrid);
addEventListener("close", offerFocusToGrid, { capture: true });
