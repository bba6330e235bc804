// Sends a file to be audited, and follows the progress.

import { button, byId, fill, html } from "../dom.js";
import { failure } from "../messages.js";
import { readingOptions, readingQuery } from "../reading.js";
import { Latest, postOnce } from "../server.js";
import { report } from "./report.js";

/** @type {Record<string, string>} */
const STAGES = { sending: "Sending the file", checking: "Checking the puzzles", rating: "Rating them" };

const [form, chooser] = [byId("audit-form", HTMLFormElement), byId("audit-file", HTMLInputElement)];
const [output, work] = [byId("audit-result", HTMLElement), new Latest()];
/** @type {File[]} */
let latest = [];

/** @param {File[]} files */
export function audit(files) {
  const [file] = (latest = files);
  if (!file) return;
  const title = html("h2", {}, file.name);
  const [stage, bar] = [html("span", {}, STAGES.sending), html("progress")];
  const cancel = button("Cancel", () => {
    work.cancel();
    fill(output);
  });
  const follow = async (/** @type {AbortSignal} */ signal) => {
    if (files.length > 1) throw new Error("drop one file at a time; the command line takes several");
    fill(output, title, html("div", { class: "progress" }, html("label", {}, stage, bar), cancel));
    for await (const event of events(await postOnce(`audit?${readingQuery(form, file)}`, file, signal))) {
      signal.throwIfAborted();
      if (event.error) throw new Error(event.error);
      if (event.result) return fill(output, ...report(file.name, event.result));
      fill(stage, STAGES[event.stage]);
      bar.value = event.share;
    }
    throw new Error("the audit ended without a result");
  };
  work.run(follow, (cause) => fill(output, files.length === 1 && title, failure(cause)));
}

/**
 * The lines of JSON in a response, as they arrive.
 * @param {Response} response
 */
async function* events({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let part; (part = (await reader?.read())?.value) !== undefined;) {
    for (const piece of part.split(/(\n)/)) {
      if (piece === "\n") yield JSON.parse(line);
      line = piece === "\n" ? "" : line + piece;
    }
  }
}

form.append(readingOptions());
form.addEventListener("change", ({ target }) => {
  audit(target === chooser ? [...(chooser.files ?? [])] : latest);
  chooser.value = "";
});
