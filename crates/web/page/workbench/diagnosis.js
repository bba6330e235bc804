// The panel that says what is wrong with a grid, and offers the repairs.

import { button, fill, html } from "../dom.js";
import { waiting } from "../messages.js";
import { ask } from "../server.js";
import { capital, counted, grouped } from "../words.js";
import { grid, paint, point } from "./board.js";
import { solutionPager, solutionSwitch } from "./solutions.js";

/** @import { Context } from "./panels.js" */
/** @import { Edit, Sheet } from "./sheet.js" */

/** @typedef {{text: string, edits: Edit[]}} Repair */
/**
 * @typedef {object} Diagnosis
 * @property {string[]} sentences the first is the verdict; those that start with spaces are items
 * @property {number[]} faults
 * @property {number[]} notes
 * @property {string | null} backdrop
 * @property {string[] | null} possible
 * @property {{solutions: number, exact: boolean} | null} count
 * @property {Repair[] | null} repairs
 */

const REPAIRS_AT_FIRST = 6;

/** @param {Context} context */
export async function showDiagnosis(context) {
  const { panel, sheet, state, puzzle, verdict, signal } = context;
  if (verdict.status === "unknown") {
    fill(panel, html("p", { class: "faint" }, "Without a verdict there is nothing to diagnose."));
    return;
  }
  // The verdict has the solution already, and the rest may take long on a large grid.
  const solution = verdict.status === "unique" ? solutionSwitch(context) : null;
  const rest = waiting("Looking into it…");
  fill(panel, solution?.element, rest);
  /** @type {Diagnosis} */
  const diagnosis = await ask("diagnosis", { puzzle }, signal);
  const { faults, notes, backdrop, possible, count, repairs } = diagnosis;
  const free = possible?.flatMap((values, cell) => (values.length > 1 ? [cell] : [])) ?? [];
  const overlay = verdict.status === "multiple" ? { free, values: possible } : { faults, notes, backdrop };
  if (solution) solution.whileOff(overlay);
  else paint(state, overlay);
  const parts = [
    verdict.status === "multiple" && solutionPager(context, overlay, count),
    repairs && repairList(repairs, sheet),
    verdict.status === "inconsistent" && html("h3", {}, "Why"),
    ...paragraphs(diagnosis.sentences.slice(1)),
    key(verdict.status, faults.length > 0, notes.length > 0),
  ];
  rest.replaceWith(...parts.flatMap((part) => part || []));
}

/** @param {string[]} sentences */
function paragraphs(sentences) {
  /** @type {HTMLElement[]} */
  const blocks = [];
  for (const text of sentences) {
    const [, bullet, item] = text.match(/^ +(-|\d+\.) (.*)/) ?? [];
    if (!item) {
      blocks.push(html("p", {}, text));
      continue;
    }
    if (blocks.at(-1)?.tagName === "P") blocks.push(html(bullet === "-" ? "ul" : "ol"));
    blocks.at(-1)?.append(html("li", {}, item));
  }
  return blocks;
}

/**
 * @param {Repair[]} repairs
 * @param {Sheet} sheet
 */
function repairList(repairs, sheet) {
  const offer = (/** @type {Repair} */ { text, edits }) => {
    const element = button(capital(text), () => {
      sheet.edit(edits);
      grid.focus({ preventScroll: true });
    });
    const cells = edits.map(({ cell }) => cell);
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => point(cells));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => point([]));
    return element;
  };
  const list = html("div", { class: "choices" }, ...repairs.slice(0, REPAIRS_AT_FIRST).map(offer));
  const showRest = () => {
    const rest = repairs.slice(REPAIRS_AT_FIRST).map(offer);
    list.lastElementChild?.replaceWith(...rest);
    rest[0]?.focus();
  };
  if (repairs.length > REPAIRS_AT_FIRST) {
    list.append(button(`${grouped(repairs.length - REPAIRS_AT_FIRST)} more…`, showRest, { class: "quiet" }));
  }
  const lead =
    repairs.length === 0
      ? "No single edit makes it unique."
      : repairs.length === 1
        ? "One repair makes it unique."
        : `Each of ${counted(repairs.length, "repair")} makes it unique. The likely slips come first.`;
  return html("section", { id: "repairs" }, html("h3", {}, "Repairs"), html("p", {}, lead), list);
}

/**
 * @param {string} status
 * @param {boolean} hasFaults
 * @param {boolean} hasNotes
 */
function key(status, hasFaults, hasNotes) {
  const entry = (/** @type {string} */ mark, /** @type {string} */ text) =>
    html("span", { class: mark }, text);
  const entries =
    status === "multiple"
      ? [entry("free", "free cell, with its possible values"), entry("solved", "the same in every solution")]
      : [
          hasNotes && entry("note", status === "unique" ? "can be spared" : "in the core"),
          hasFaults && entry("fault", status === "contradictory" ? "clashes" : "one edit here repairs it"),
        ];
  return html("p", { class: "key" }, ...entries);
}
