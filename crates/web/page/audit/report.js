// The result of an audit: its counts as bars, its files, and the first records with a fault.

import { button, html, save } from "../dom.js";
import { Kept } from "../session.js";
import { capital, grouped, sentence } from "../words.js";
import { load } from "../workbench/index.js";
import { fragmentOf } from "../workbench/link.js";

/** @import { Spec } from "../workbench/sheet.js" */

/** @typedef {{title: string, rows: [string, string, string][], note: string}} Section */
/**
 * @typedef {object} Offender
 * @property {number} index
 * @property {number} line
 * @property {string | null} id
 * @property {string[]} faults
 * @property {string} reason
 * @property {string[]} flaws those of the reasons that no verdict shows
 * @property {Spec | null} puzzle
 */
/**
 * @typedef {object} Result
 * @property {string} headline
 * @property {Section[]} sections each row has a label, a count and a share
 * @property {string[]} warnings
 * @property {Offender[]} offenders the first ones
 * @property {number} offenderCount
 * @property {string | null} csv unless it is too large
 * @property {string} html
 * @property {object} summary
 */

/** The number of the record that was last opened in the workbench, or 0. */
export const openedRecord = new Kept("audit-record", 0);

/**
 * @param {string} name of the file
 * @param {Result} result
 */
export function report(name, result) {
  const { csv, offenders, offenderCount } = result;
  const stem = name.replace(/\..*/, "");
  const files = html(
    "div",
    { class: "files" },
    csv !== null && button("Faults as CSV", () => save(`${stem}-faults.csv`, csv), { class: "primary" }),
    button("Report", () => save(`${stem}-audit.html`, result.html)),
    button("JSON", () => save(`${stem}-audit.json`, `${JSON.stringify(result.summary)}\n`)),
  );
  const heading = html("div", {}, html("h2", {}, name), html("p", { role: "status" }, result.headline));
  const notes = [
    ...result.warnings,
    csv === null && "the CSV would be too large; the command line writes it",
  ];
  const extent =
    offenders.length < offenderCount ? `: the first ${offenders.length} of ${grouped(offenderCount)}` : "";
  return [
    html("div", { class: "headline" }, heading, files),
    ...notes.map((note) => note && html("p", { class: "faint" }, sentence(note))),
    html("div", { id: "plots" }, ...result.sections.map(plot)),
    offenders.length > 0 &&
      html(
        "section",
        { id: "offenders", class: "card" },
        html("h3", {}, `Faults${extent}`),
        table(offenders),
      ),
  ];
}

/** @param {Section} section */
function plot({ title, rows, note }) {
  const number = (/** @type {string} */ count) => Number(count.replace(/\D/g, ""));
  const most = Math.max(1, ...rows.map(([, count]) => number(count)));
  const lines = rows.map(([label, count, share]) => {
    const bar = html("td", { class: "bar" }, number(count) > 0 && html("div"));
    bar.style.setProperty("--share", String(number(count) / most));
    const figures = [html("td", {}, count), html("td", { class: "faint" }, share)];
    return html("tr", {}, html("th", { scope: "row" }, label), bar, ...figures);
  });
  const caption = note && html("p", { class: "faint" }, note);
  return html("section", { class: "card" }, html("h3", {}, title), html("table", {}, ...lines), caption);
}

/** @param {Offender[]} offenders */
function table(offenders) {
  const row = (/** @type {Offender} */ { index, line, id, faults, reason, flaws, puzzle }) => {
    const link = puzzle && html("a", { href: `./${fragmentOf(puzzle)}` }, "Open");
    link?.addEventListener("click", (event) => {
      if (!puzzle || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      openedRecord.value = index;
      for (const other of rows) other.ariaCurrent = String(other === element);
      const flaw = flaws.length > 0 ? `record ${index} has a fault: ${flaws.join("; ")}` : undefined;
      load({ puzzle, flaw });
    });
    const fault = html("div", {}, faults.join(", "), html("div", { class: "faint" }, capital(reason)));
    const cells = [String(index), String(line), id, fault, link].map((cell) => html("td", {}, cell));
    const element = html("tr", { "aria-current": String(index === openedRecord.value) }, ...cells);
    return element;
  };
  const rows = offenders.map(row);
  const header = html("tr", {}, ...["Record", "Line", "Id", "Fault", ""].map((name) => html("th", {}, name)));
  return html("table", {}, header, ...rows);
}
