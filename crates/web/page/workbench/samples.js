// The menu of samples.

import { byId, html } from "../dom.js";
import { ask } from "../server.js";
import { capital } from "../words.js";

/** @import { Spec } from "./sheet.js" */

/**
 * @param {(puzzle: Spec) => void} load
 * @returns the samples by their ids
 */
export async function setUpSamples(load) {
  const menu = byId("samples", HTMLSelectElement);
  /** @type {{title: string, samples: {id: string, puzzle: Spec}[]}[]} */
  const groups = await ask("samples", {}, new AbortController().signal);
  const puzzles = new Map(groups.flatMap(({ samples }) => samples.map(({ id, puzzle }) => [id, puzzle])));
  for (const { title, samples } of groups) {
    const options = samples.map(({ id }) => html("option", { value: id }, capital(id)));
    menu.append(html("optgroup", { label: title }, ...options));
  }
  menu.addEventListener("change", () => {
    const puzzle = puzzles.get(menu.value);
    if (puzzle) load(puzzle);
  });
  // While it has the focus, the arrow keys go on from the last choice. Afterwards the grid may be another.
  menu.addEventListener("blur", () => (menu.value = ""));
  return puzzles;
}
