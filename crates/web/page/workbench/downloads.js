// The panel with the links to a puzzle and the files to save.

import { button, fill, html, save, waiting } from "../dom.js";
import { Latest, failure, pursue } from "../errors.js";
import { ask, askForFile } from "../server.js";
import { sentence } from "../words.js";
import { fragmentOf, isClassic } from "./link.js";

/** @import { Context } from "./panels.js" */

/** @param {Context} context */
export async function showDownloads({ panel, puzzle, verdict, signal }) {
  const [progress, fetching] = [html("div", { "aria-live": "polite" }), new Latest(signal)];
  const elsewhere = html("section");

  /**
   * @param {string} path
   * @param {string} name
   */
  const download = (path, name, more = {}) =>
    fetching.run(
      async (signal) => {
        fill(progress, waiting(`Making ${name}…`));
        save(name, await askForFile(path, { puzzle, ...more }, signal));
        fill(progress);
      },
      (cause) => fill(progress, failure(cause)),
    );
  const solution = verdict.status === "unique" && verdict.solutions[0];
  const files = [
    file("Sheet", "A PDF to print, with the solution on a page of its own.", () =>
      download("sheet", "puzzle.pdf"),
    ),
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
    copyable("This page", new URL(`./${fragmentOf(puzzle)}`, location.href).href),
    elsewhere,
    copyable("Text", isClassic(puzzle) ? puzzle.givens : JSON.stringify(puzzle)),
    html("div", { class: "choices" }, ...files),
    progress,
  );
  const showLinks = async () => {
    /** @type {Record<string, string>} */
    const links = await ask("links", { puzzle }, signal);
    fill(elsewhere, ...Object.entries(links).map(([site, link]) => copyable(site, link, true)));
  };
  pursue(showLinks, (cause) => fill(elsewhere, html("p", { class: "faint" }, sentence(cause))), signal);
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
function copyable(name, value, canOpen = false) {
  const field = html("input", { readonly: "", value });
  const copy = button("Copy", () => {
    const select = () => {
      field.focus();
      field.select();
    };
    // Away from loopback a page has no clipboard, and the selection must do.
    if (navigator.clipboard) navigator.clipboard.writeText(value).then(() => fill(copy, "Copied"), select);
    else select();
  });
  const open =
    canOpen && html("a", { class: "button", href: value, target: "_blank", rel: "noreferrer" }, "Open");
  return html("div", { class: "copyable" }, html("label", {}, html("span", {}, name), field), open, copy);
}
