// The workbench: each change of the sheet cancels all that was asked about the grid before, and asks anew.

import { byId, fill, isInField } from "../dom.js";
import { notify } from "../messages.js";
import { Latest, ask, causeOf } from "../server.js";
import { counted } from "../words.js";
import { grid, paint } from "./board.js";
import { setUpCreation } from "./create.js";
import { Editor } from "./editor.js";
import { fragmentOf, textIn } from "./link.js";
import { Opener } from "./open.js";
import { showPanel } from "./panels.js";
import { setUpSamples } from "./samples.js";
import { Sheet, countGivens, specOf } from "./sheet.js";
import { showVerdict } from "./verdict.js";

/** @import { Spec, State } from "./sheet.js" */

const FIRST_SAMPLE = "miscopied";
const LARGE_BOARD = 200;

const [view, link] = [byId("workbench", HTMLElement), byId("to-workbench", HTMLAnchorElement)];
const [undo, redo] = [byId("undo", HTMLButtonElement), byId("redo", HTMLButtonElement)];
const [loading, checking] = [new Latest(), new Latest()];
const sheet = new Sheet(refresh);
const editor = new Editor(sheet);
const opener = new Opener(load);
const samples = setUpSamples(load);
let [hasLoaded, addressTimer] = [false, 0];

/**
 * @param {Spec} puzzle
 * @param {string} note
 */
function load(puzzle, note = "") {
  hasLoaded = true;
  opener.cancel();
  loading.run(async (signal) => {
    sheet.load(await ask("board", { puzzle }, signal));
    if (document.activeElement === document.body) grid.focus({ preventScroll: true });
    notify(note);
  }, notify);
}

/** @param {State} state */
function refresh(state) {
  const [{ board }, puzzle] = [state, specOf(state)];
  loading.cancel();
  opener.cancel();
  showPanel(null);
  showVerdict("checking");
  paint(state);
  editor.adopt(board);
  view.classList.toggle("large", board.cells.length > LARGE_BOARD);
  fill(
    byId("caption", HTMLElement),
    `${board.shape}, ${counted(countGivens(state), "given")}. `,
    board.legend,
  );
  [undo.disabled, redo.disabled] = [!sheet.canTravel(-1), !sheet.canTravel(1)];
  checking.run(
    async (signal) => {
      const verdict = await ask("verdict", { puzzle }, signal);
      showVerdict(verdict.status, verdict.reason);
      showPanel({ sheet, state, puzzle, verdict });
    },
    (cause) => showVerdict("failed", cause),
  );
  link.hash = fragmentOf(puzzle);
  // Browsers allow a page to change its address only so often.
  clearTimeout(addressTimer);
  addressTimer = window.setTimeout(() => view.hidden || history.replaceState(null, "", link.hash), 300);
}

/** Fills a board that would otherwise stay without a grid. */
async function loadFirstSample() {
  const first = (await samples.catch(() => null))?.get(FIRST_SAMPLE);
  if (first && !hasLoaded) load(first);
}

/** Shows the puzzle that the address holds, or else the one that is there, or else a sample. */
export function followLink() {
  const text = textIn(location.hash);
  if (sheet.state && (text === null || location.hash === link.hash)) {
    history.replaceState(null, "", link.hash);
  } else if (text === null) {
    loadFirstSample();
  } else {
    clearTimeout(addressTimer);
    opener.paste(text);
  }
}

samples.catch((error) => notify(causeOf(error)));
setUpCreation(() => sheet.state && specOf(sheet.state), load);
undo.addEventListener("click", () => sheet.travel(-1));
redo.addEventListener("click", () => sheet.travel(1));
byId("open", HTMLElement).addEventListener("click", () => opener.show());
byId("open-dialog", HTMLElement).addEventListener("close", loadFirstSample);
byId("clear", HTMLElement).addEventListener("click", () => {
  sheet.clear();
  editor.moveTo(0);
  grid.focus();
});
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (text && !view.hidden && !isInField(event)) opener.paste(text);
});
addEventListener("keydown", (event) => {
  const steps = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
  if (!steps || !(event.ctrlKey || event.metaKey) || view.hidden || isInField(event)) return;
  event.preventDefault();
  sheet.travel(steps);
});
