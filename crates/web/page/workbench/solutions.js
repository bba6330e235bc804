// Controls that write solutions into the grid.

import { button, fill, html } from "../dom.js";
import { notify } from "../messages.js";
import { Latest, ask } from "../server.js";
import { counted, grouped } from "../words.js";
import { paint } from "./board.js";

/** @import { Overlay } from "./board.js" */
/** @import { Context } from "./panels.js" */

/** @param {Context} context of a unique puzzle */
export function solutionSwitch({ state, verdict }) {
  const box = html("input", { type: "checkbox" });
  let other = {};
  const repaint = () => paint(state, box.checked ? { values: verdict.solutions[0] } : other);
  box.addEventListener("change", repaint);
  return {
    element: html("label", { class: "tick" }, box, "Show the solution"),
    /** @param {Overlay} overlay */
    whileOff(overlay) {
      other = overlay;
      repaint();
    },
  };
}

/**
 * Place 0 is the overview, and the solutions follow.
 * @param {Context} context of a puzzle with several solutions
 * @param {Overlay} overview
 * @param {{solutions: number, exact: boolean} | null} count
 */
export function solutionPager({ state, puzzle, signal }, overview, count) {
  const known = Math.max(2, count?.solutions ?? 0);
  const atLeast = count?.exact ? "" : "at least ";
  /** @type {string[]} */
  const solutions = [];
  const [label, fetching] = [html("output"), new Latest()];
  signal.addEventListener("abort", () => fetching.cancel());
  let place = 0;

  const go = (/** @type {number} */ wanted) =>
    fetching.run(async (signal) => {
      if (wanted > solutions.length) {
        solutions.push(...(await ask("solutions", { puzzle, from: solutions.length }, signal)));
      }
      place = wanted;
      paint(state, place === 0 ? overview : { free: overview.free, values: solutions[place - 1] });
      const text = `Solution ${grouped(place)} of ${atLeast}${grouped(known)}`;
      fill(label, place === 0 ? `${atLeast.replace("a", "A")}${counted(known, "solution")}` : text);
      previous.disabled = place === 0;
      next.disabled = place === known;
    }, notify);
  const previous = button("‹", () => go(place - 1), { "aria-label": "Previous solution", disabled: "" });
  const next = button("›", () => go(place + 1), { "aria-label": "Next solution" });
  go(0);
  return html("div", { class: "pager" }, previous, label, next);
}
