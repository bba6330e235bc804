// The panel that steps through a solving path. The server draws each step.

import { button, fill, html, waiting } from "../dom.js";
import { Latest, notify } from "../errors.js";
import { isForWorkbench } from "../focus.js";
import { ask } from "../server.js";
import { capital } from "../words.js";
import { showFigure } from "./board.js";

/** @import { Context } from "./panels.js" */

/** @typedef {{technique: string, text: string, details: string[]}} Step */

/** @type {Record<string, number>} */
const STRIDES = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {Context} context */
export async function showExplanation({ panel, puzzle, places, signal }) {
  fill(panel, waiting("Working out the path…"));
  /** @type {{steps: Step[], key: [string, string][]}} The last step only says how the path ends. */
  const { steps, key } = await ask("path", { puzzle }, signal);
  const last = steps.length - 1;
  const [label, words, fetching] = [
    html("output"),
    html("div", { id: "step", "aria-live": "polite" }),
    new Latest(signal),
  ];
  const slider = html("input", { type: "range", max: last, value: 0, "aria-label": "Step" });
  let place = 0;

  const go = (/** @type {number} */ wanted) => {
    const step = steps[wanted];
    if (!step) return;
    slider.valueAsNumber = place = wanted;
    places.update({ step: place });
    previous.disabled = place === 0;
    next.disabled = place === last;
    fetching.run(async (signal) => {
      showFigure(await ask("step", { puzzle, step: place }, signal));
      fill(label, place === last ? "The end" : `Step ${place + 1} of ${last}`);
      fill(words, ...inWords(step));
    }, notify);
  };
  const previous = button("‹", () => go(place - 1), { "aria-label": "Previous step" });
  const next = button("›", () => go(place + 1), { "aria-label": "Next step" });
  const goToNextUse = (/** @type {string} */ technique) => {
    const uses = steps.flatMap((step, at) => (step.technique === technique ? [at] : []));
    go(uses.find((at) => at > place) ?? uses[0] ?? place);
  };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const stride = STRIDES[event.key];
    if (stride && isForWorkbench(event) && !event.altKey && !event.defaultPrevented) go(place + stride);
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  addEventListener("keydown", onKey, { signal });

  const pager = html("div", { class: "pager" }, previous, label, next);
  fill(panel, pager, slider, words, techniques(steps.slice(0, last), goToNextUse), colourKey(key));
  go(Math.min(places.value.step, last));
}

/** @param {Step} step */
function inWords({ technique, text, details }) {
  const line = (/** @type {string} */ text) =>
    html("li", text.startsWith(" ") ? { class: "inner" } : {}, text);
  return [
    html("h3", {}, capital(technique)),
    html("p", {}, text),
    details.length > 0 && html("ul", {}, ...details.map(line)),
  ];
}

/**
 * A button for each technique of the path.
 * @param {Step[]} steps
 * @param {(technique: string) => void} onChoice
 */
function techniques(steps, onChoice) {
  const names = steps.map(({ technique }) => technique);
  const chip = (/** @type {string} */ name) => {
    const element = button(`${name} `, () => onChoice(name), { title: "Go to its next use" });
    element.append(html("b", {}, String(names.filter((other) => other === name).length)));
    return element;
  };
  return html("div", { class: "chips" }, ...[...new Set(names)].map(chip));
}

/** @param {[string, string][]} key */
function colourKey(key) {
  const entries = key.map(([colour, meaning]) => {
    const entry = html("span", { class: "swatch" }, meaning);
    entry.style.setProperty("--mark", colour);
    return entry;
  });
  const links =
    "A solid line joins two of which at least one is true, a dashed line two of which at most one is.";
  return html("p", { class: "key" }, ...entries, html("br"), links);
}
