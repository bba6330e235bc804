// The workbench: each change of the sheet cancels all that was asked about the puzzle before, and asks anew.

import { byId, fill } from "../dom.js";
import { Latest, causeOf, notify } from "../errors.js";
import { isForWorkbench, offerFocusToGrid } from "../focus.js";
import { go, record } from "../navigation.js";
import { pick } from "../picker.js";
import { counted } from "../words.js";
import { paint } from "./board.js";
import { setUpCreation } from "./create.js";
import { Editor } from "./editor/index.js";
import { Inquiry } from "./inquiry.js";
import { fragmentOf, textIn } from "./link.js";
import { menus } from "./menus.js";
import { Opener } from "./open.js";
import { showPanel } from "./panels.js";
import { EMPTY, Sheet, withoutGivens } from "./sheet.js";
import { revealsSolution } from "./solutions.js";
import { showVerdict } from "./verdict.js";

/** @import { Cause, Entry, State } from "./sheet.js" */

const FIRST_SAMPLE = "miscopied";
const LARGE_BOARD = 200;

const [undo, redo] = [byId("undo", HTMLButtonElement), byId("redo", HTMLButtonElement)];
const loading = new Latest();
const sheet = new Sheet(refresh);
const editor = new Editor(sheet);
const opener = new Opener((puzzle, note, isFromAddress) =>
  load({ puzzle }, isFromAddress ? "return" : "load", note),
);
/** @type {Inquiry | undefined} */
let inquiry;

/**
 * @param {Entry} entry
 * @param {Cause} cause
 */
export function load(entry, cause = "load", note = "") {
  opener.cancel();
  loading.run(async () => {
    await sheet.load(entry, cause);
    if (cause === "load") go("workbench");
    offerFocusToGrid();
    notify(note);
  }, notify);
}

/**
 * @param {State} state
 * @param {Cause} cause
 */
function refresh(state, cause) {
  const { board, puzzle, flaw } = state;
  // What was waiting for the server must not replace a puzzle that has been worked on since.
  loading.cancel();
  opener.cancel();
  if (cause === "load" || (cause === "return" && inquiry)) revealsSolution.value = false;
  record(fragmentOf(puzzle), { puzzle, flaw }, cause === "load");

  inquiry?.cancel();
  const own = (inquiry = new Inquiry(state));
  own.addEventListener("change", () => {
    showVerdict(own);
    paint(own);
    editor.showFindings(own.diagnosis);
  });
  showPanel({ sheet, inquiry });
  own.start();
  editor.adopt(state, cause);

  const count = puzzle.givens.replaceAll(EMPTY, "").length;
  const givens = count === 0 ? "no givens" : counted(count, "given");
  fill(byId("caption", HTMLElement), `${board.shape}, ${givens}. `, board.legend);
  byId("workbench", HTMLElement).classList.toggle("large", board.cells.length > LARGE_BOARD);
  [undo.disabled, redo.disabled] = [!sheet.canTravel(-1), !sheet.canTravel(1)];
  offerFocusToGrid();
}

/**
 * Shows the puzzle that the address holds, or else the one that was there, or else a sample.
 * @param {Entry | null} entry that the browser's history has for the address
 * @param {boolean} isReload
 */
export function arrive(entry, isReload) {
  // The address lags a moment behind the latest edit, and the session does not.
  const known = (isReload && sheet.entry) || entry;
  const text = textIn(location.hash);
  if (known) load(known, "return");
  else if (text !== null) opener.paste(text, true);
  else fillBoard();
}

async function fillBoard() {
  if (sheet.entry) return load(sheet.entry, "return");
  const first = (await menus).samples.find(({ title }) => title === FIRST_SAMPLE);
  if (first && !sheet.entry) load({ puzzle: first.puzzle }, "return");
}

/**
 * Leaves an empty grid of the same size, with nothing that a grid typed next could contradict.
 * @param {State} state
 */
function clear({ puzzle, board }) {
  const blank = { ...withoutGivens(puzzle), rules: [] };
  const hasOwnRegions = puzzle.regions && board.usualBox;
  load({
    puzzle: hasOwnRegions ? { ...blank, regions: undefined, box: board.usualBox ?? undefined } : blank,
  });
}

/** @param {number} steps */
function travel(steps) {
  sheet.travel(steps).catch((error) => notify(causeOf(error)));
}

setUpCreation(sheet);
undo.addEventListener("click", () => travel(-1));
redo.addEventListener("click", () => travel(1));
byId("clear", HTMLElement).addEventListener("click", () => sheet.state && clear(sheet.state));
byId("open", HTMLElement).addEventListener("click", () => opener.show());
byId("open-dialog", HTMLElement).addEventListener(
  "close",
  () => sheet.state || opener.hasChosen || fillBoard(),
);
byId("samples", HTMLElement).addEventListener("click", async () =>
  pick("Samples", (await menus).samples, ({ puzzle }) => load({ puzzle })),
);
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain");
  if (text && isForWorkbench(event)) opener.paste(text, false);
});
addEventListener("keydown", (event) => {
  const steps = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
  if (!steps || !(event.ctrlKey || event.metaKey) || !isForWorkbench(event)) return;
  event.preventDefault();
  travel(steps);
});
