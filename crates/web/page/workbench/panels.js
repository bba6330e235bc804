// The tabs beside the board. A panel is drawn afresh for each puzzle, and cancelled when the puzzle changes.

import { button, byId, fill, html, set } from "../dom.js";
import { Latest, failure } from "../errors.js";
import { Kept } from "../session.js";
import { showFigure } from "./board.js";
import { showDiagnosis } from "./diagnosis.js";
import { showDownloads } from "./downloads.js";
import { showExplanation } from "./explanation.js";
import { showRatings } from "./ratings.js";
import { isSame, withoutGivens } from "./sheet.js";

/** @import { Inquiry, Verdict } from "./inquiry.js" */
/** @import { Sheet, Spec } from "./sheet.js" */

/** @typedef {{sheet: Sheet, inquiry: Inquiry}} Subject */
/** @typedef {{puzzle: Spec | null, step: number, solution: number}} Places How far the tabs are in this puzzle. */
/** @typedef {Subject & {puzzle: Spec, verdict: Verdict, places: Kept<Places>, panel: HTMLElement, signal: AbortSignal}} Context */

const PANELS = [
  { name: "Diagnosis", show: showDiagnosis },
  { name: "Explanation", show: showExplanation },
  { name: "Ratings", show: showRatings },
  { name: "Export", show: showDownloads },
];

const [bar, frame, work] = [byId("tabs", HTMLElement), byId("panel", HTMLElement), new Latest()];
const tabs = PANELS.map(({ name }) => button(name, () => choose(name), { id: `tab-${name}`, role: "tab" }));
const chosen = new Kept("tab", "Diagnosis");
const places = new Kept("places", /** @type {Places} */ ({ puzzle: null, step: 0, solution: 0 }));
/** @type {Subject | undefined} */
let subject;

/** @param {Subject} next */
export function showPanel(next) {
  const { puzzle } = next.inquiry.state;
  // A blank grid is there to be typed in, which the drawings of an explanation do not allow.
  const isBlank = !puzzle.rules?.some(({ cells }) => cells) && isSame(puzzle, withoutGivens(puzzle));
  if (isBlank && chosen.value === "Explanation") mark("Diagnosis");
  if (!isSame(places.value.puzzle, puzzle)) places.value = { puzzle, step: 0, solution: 0 };
  subject = next;
  draw();
}

function draw() {
  const show = PANELS.find(({ name }) => name === chosen.value)?.show;
  if (!subject || !show) return;
  const { sheet, inquiry } = subject;
  const panel = html("div");
  fill(frame, panel);
  showFigure(null);
  work.run(
    async (signal) => {
      const verdict = await verdictOf(inquiry, signal);
      await show({ sheet, inquiry, puzzle: inquiry.state.puzzle, verdict, places, panel, signal });
    },
    (cause) => fill(panel, failure(cause)),
  );
}

/**
 * @param {Inquiry} inquiry
 * @param {AbortSignal} signal
 */
async function verdictOf(inquiry, signal) {
  while (!inquiry.verdict)
    await new Promise((resume) => inquiry.addEventListener("change", resume, { once: true, signal }));
  return inquiry.verdict;
}

/** @param {string} name */
function mark(name) {
  chosen.value = name;
  for (const tab of tabs) set(tab, { "aria-selected": String(tab.textContent === name) });
  set(frame, { "aria-labelledby": `tab-${name}` });
}

/** @param {string} name */
function choose(name) {
  mark(name);
  draw();
}

fill(bar, ...tabs);
mark(chosen.value);
