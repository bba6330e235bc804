// The tabs beside the board. A panel is drawn afresh for each grid, and cancelled when the grid changes.

import { button, byId, fill, html, set } from "../dom.js";
import { failure } from "../messages.js";
import { Latest } from "../server.js";
import { paint } from "./board.js";
import { showDiagnosis } from "./diagnosis.js";
import { showDownloads } from "./downloads.js";
import { showExplanation } from "./explanation.js";
import { showRatings } from "./ratings.js";

/** @import { Sheet, Spec, State } from "./sheet.js" */
/** @import { Verdict } from "./verdict.js" */

/** @typedef {{sheet: Sheet, state: State, puzzle: Spec, verdict: Verdict}} Subject */
/** @typedef {Subject & {panel: HTMLElement, signal: AbortSignal}} Context */

const PANELS = [
  { name: "Diagnosis", show: showDiagnosis },
  { name: "Explanation", show: showExplanation },
  { name: "Ratings", show: showRatings },
  { name: "Export", show: showDownloads },
];

const [bar, frame, work] = [byId("tabs", HTMLElement), byId("panel", HTMLElement), new Latest()];
const tabs = PANELS.map(({ name }, place) =>
  button(name, () => choose(place), { id: `tab-${place}`, role: "tab" }),
);
let chosen = 0;
/** @type {Subject | null} */
let subject = null;

/** @param {Subject | null} next `null` while there is no verdict */
export function showPanel(next) {
  subject = next;
  work.cancel();
  const [panel, show] = [html("div"), PANELS[chosen]?.show];
  fill(frame, panel);
  if (!next || !show) return;
  paint(next.state, { faults: next.verdict.clashes });
  work.run(
    (signal) => show({ ...next, panel, signal }),
    (cause) => fill(panel, failure(cause)),
  );
}

/** @param {number} place */
function choose(place) {
  chosen = place;
  tabs.forEach((tab, at) => set(tab, { "aria-selected": String(at === place) }));
  set(frame, { "aria-labelledby": `tab-${place}` });
  showPanel(subject);
}

fill(bar, ...tabs);
choose(0);
