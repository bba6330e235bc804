// The panel with the link to a puzzle and the files to save.

import { button, fill, html, save } from "../dom.js";
import { failure, waiting } from "../messages.js";
import { Latest, post } from "../server.js";
import { fragmentOf, isClassic } from "./link.js";

/** @import { Context } from "./panels.js" */

/** @param {Context} context */
export async function showDownloads({ panel, puzzle, verdict, signal }) {
  const [progress, fetching] = [html("div", { "aria-live": "polite" }), new Latest()];
  signal.addEventListener("abort", () => fetching.cancel());

  /**
   * @param {string} path
   * @param {string} name
   */
  const download = (path, name, more = {}) =>
    fetching.run(
      async (signal) => {
        fill(progress, waiting(`Making ${name}…`));
        const response = await post(path, JSON.stringify({ puzzle, ...more }), signal);
        save(name, await response.blob());
        fill(progress);
      },
      (cause) => fill(progress, failure(cause)),
    );
  const solution = verdict.status === "unique" && verdict.solutions[0];
  const files = [
    file("Certificate", "A proof of the verdict, to unzip for unica verify.", () =>
      download("certificate", "certificate.zip"),
    ),
    file("CNF", "DIMACS for any SAT solver.", () => download("cnf", "puzzle.cnf")),
    file("Picture", "The puzzle as SVG.", () => download("picture", "puzzle.svg")),
    solution &&
      file("Solution", "The solved grid as SVG.", () => download("picture", "solution.svg", { solution })),
    file("JSON", "The givens, the shape and the rules, for every command.", () =>
      save("puzzle.json", `${JSON.stringify(puzzle)}\n`),
    ),
  ];
  fill(
    panel,
    copyable("Link", new URL(fragmentOf(puzzle), location.href).href),
    copyable("Text", isClassic(puzzle) ? puzzle.givens : JSON.stringify(puzzle)),
    html("div", { class: "choices" }, ...files),
    progress,
  );
}

/**
 * @param {string} name
 * @param {string} meaning
 * @param {() => void} action
 */
function file(name, meaning, action) {
  return fill(button("", action), html("b", {}, name), html("span", { class: "faint" }, meaning));
}

/**
 * @param {string} name
 * @param {string} value
 */
function copyable(name, value) {
  const field = html("input", { readonly: "", value });
  const copy = button("Copy", () => {
    field.select();
    // Away from loopback a page has no clipboard, and the selection must do.
    navigator.clipboard?.writeText(value).then(
      () => fill(copy, "Copied"),
      () => field.focus(),
    );
  });
  return html("div", { class: "copyable" }, html("label", {}, html("span", {}, name), field), copy);
}
