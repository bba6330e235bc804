// Sends a file to be audited, and follows the progress.

import { button, byId, fill, html } from "../dom.js";
import { Latest, failure, notify } from "../errors.js";
import { forgetOptions, readingOptions, readingQuery } from "../reading.js";
import { follow, post } from "../server.js";
import { Kept } from "../session.js";
import { openedRecord, report } from "./report.js";

/** @import { Result } from "./report.js" */

/** @type {Record<string, string>} */
const STAGES = { sending: "Sending the file", checking: "Checking the puzzles", rating: "Rating them" };

const [form, chooser] = [byId("audit-form", HTMLFormElement), byId("audit-file", HTMLInputElement)];
const [output, work] = [byId("audit-result", HTMLElement), new Latest()];
/** A reload loses the file itself, and a result that is too large. The name tells of that. */
const keptName = new Kept("audit-name", "");
const keptResult = new Kept("audit", /** @type {Result | null} */ (null));
/** @type {File | undefined} The file that the options are about. */
let current;

/** @param {DataTransfer} transfer */
export function auditDropped({ files, items }) {
  const folder = [...items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
  if (folder) notify(`that is a folder; drop one of the files in ${folder.name}`);
  else if (files.length > 1) notify("drop one file at a time; the command line takes several");
  else if (files[0]) auditNext(files[0]);
}

/** @param {File} file */
function auditNext(file) {
  if (current) forgetOptions(form);
  notify("");
  audit((current = file));
}

/** @param {File} file */
function audit(file) {
  const title = html("h2", {}, file.name);
  const cancel = () => {
    work.cancel();
    keptName.value = "";
    const again = button("Start again", () => audit(file));
    fill(
      output,
      title,
      html("div", { class: "progress" }, html("p", { role: "status" }, "The audit was cancelled."), again),
    );
  };
  const run = async (/** @type {AbortSignal} */ signal) => {
    const [stage, bar] = [html("span", {}, STAGES.sending), html("progress")];
    const showProgress = (/** @type {{stage: string, share: number}} */ news) => {
      fill(stage, STAGES[news.stage]);
      bar.value = news.share;
    };
    [keptName.value, keptResult.value, openedRecord.value] = [file.name, null, 0];
    fill(
      output,
      title,
      html("div", { class: "progress" }, html("label", {}, stage, bar), button("Cancel", cancel)),
    );
    const response = await post(`audit?${await readingQuery(form, file)}`, file, signal, false);
    const result = await follow(response, showProgress, signal);
    keptResult.value = result;
    fill(output, ...report(file.name, result));
  };
  work.run(run, (cause) => {
    keptName.value = "";
    fill(output, title, failure(cause));
  });
}

form.append(readingOptions());
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", ({ target }) => {
  const chosen = chooser.files?.[0];
  if (target === chooser && chosen) auditNext(chosen);
  else if (target !== chooser && current) audit(current);
  chooser.value = "";
});

if (keptResult.value) {
  fill(output, ...report(keptName.value, keptResult.value));
} else if (keptName.value) {
  const loss =
    "This audit was still running, or too large to keep, when the page was reloaded. Drop the file again.";
  fill(output, html("h2", {}, keptName.value), html("p", { role: "status" }, loss));
}
