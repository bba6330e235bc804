// Controls that write solutions into the grid.

import { button, fill, html } from "../dom.js";
import { Latest, notify } from "../errors.js";
import { ask } from "../server.js";
import { Kept } from "../session.js";
import { grouped } from "../words.js";

/** @import { Context } from "./panels.js" */

/** It stays on through a setter's edits, and is off for each new puzzle, which it would spoil. */
export const revealsSolution = new Kept("reveals-solution", false);

/** @param {Context} context of a unique puzzle */
export function solutionSwitch({ inquiry, verdict }) {
  const box = html("input", { type: "checkbox" });
  const apply = () => inquiry.update({ solution: box.checked ? verdict.solutions[0] : undefined });
  box.checked = revealsSolution.value;
  box.addEventListener("change", () => {
    revealsSolution.value = box.checked;
    apply();
  });
  apply();
  return html("label", { class: "tick" }, box, "Show the solution");
}

/**
 * Place 0 is the overview, and the solutions follow.
 * @param {Context} context of a puzzle with several solutions
 */
export function solutionPager({ inquiry, puzzle, places, signal }) {
  /** @type {(string | undefined)[]} The solutions by their places, as far as they have been fetched. */
  const solutions = [];
  const [label, fetching] = [html("output"), new Latest(signal)];
  let [place, last] = [0, Infinity];

  const draw = () => {
    if (inquiry.count?.exact) last = inquiry.count.found;
    const whole = last === Infinity ? "" : ` of ${grouped(last)}`;
    fill(label, place === 0 ? "All solutions together" : `Solution ${grouped(place)}${whole}`);
    [previous.disabled, next.disabled] = [place === 0, place >= last];
  };
  const go = (/** @type {number} */ wanted) =>
    fetching.run(async (signal) => {
      if (wanted > 0 && !solutions[wanted]) {
        /** @type {string[]} */
        const page = await ask("solutions", { puzzle, from: wanted - 1 }, signal);
        page.forEach((solution, offset) => (solutions[wanted + offset] = solution));
        if (page.length === 0) last = wanted - 1;
      }
      if (wanted <= last) places.update({ solution: (place = wanted) });
      inquiry.update({ solution: solutions[place] });
    }, notify);
  const previous = button("‹", () => go(place - 1), { "aria-label": "Previous solution" });
  const next = button("›", () => go(place + 1), { "aria-label": "Next solution" });
  inquiry.addEventListener("change", draw, { signal });
  draw();
  go(places.value.solution);
  return html("div", { class: "pager" }, previous, label, next);
}
