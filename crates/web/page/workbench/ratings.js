// The panel with a puzzle's ratings. They come one by one, the cheap ones first.

import { fill, html, waiting } from "../dom.js";
import { firstRow } from "../server.js";
import { sentence } from "../words.js";

/** @import { Context } from "./panels.js" */

const SCALES = [
  { scale: "difficulty", name: "Difficulty", meaning: "By the hardest technique that it needs." },
  { scale: "ser", name: "SER", meaning: "Sudoku Explainer's scale, 1 to 12." },
  { scale: "type", name: "Type", meaning: "From 1, singles only, to 5, which needs a hypothesis." },
  {
    scale: "te_depth",
    name: "Depth",
    meaning: "The levels of trial and error that it needs, beyond singles.",
  },
  { scale: "w", name: "W", meaning: "The length of the longest whip that it needs." },
  { scale: "b", name: "B", meaning: "The length of the longest braid that it needs." },
];

/** @param {Context} context */
export async function showRatings({ panel, puzzle, verdict, signal }) {
  if (verdict.status !== "unique") {
    fill(panel, html("p", { class: "faint" }, "Only a unique puzzle has a rating."));
    return;
  }
  const rows = SCALES.map(({ scale, name, meaning }) => {
    const [figure, text] = [html("td", { class: `figure ${scale}` }, waiting("")), html("td", {}, meaning)];
    return { scale, figure, text, row: html("tr", {}, html("th", { scope: "row" }, name), figure, text) };
  });
  fill(panel, html("table", { id: "ratings" }, ...rows.map(({ row }) => row)));
  for (const { scale, figure, text } of rows) {
    const columns = [scale, "reason", ...(scale === "ser" ? ["ep", "ed", "hardest"] : [])];
    const row = await firstRow("rate", puzzle, { columns }, signal);
    fill(figure, shown(row[scale], scale === "ser" ? 1 : 0));
    const notes = [
      row.hardest && `Hardest step: ${row.hardest}.`,
      scale === "ser" &&
        row.ser !== null &&
        `Up to the first placement ${shown(row.ep, 1)}, and the first step ${shown(row.ed, 1)}.`,
      row.reason && sentence(row.reason),
    ];
    text.append(html("div", { class: "faint" }, notes.filter(Boolean).join(" ")));
  }
}

/**
 * @param {number | string | null} rating a number if it is exact, and else a bound or "inf"
 * @param {number} decimals
 */
function shown(rating, decimals) {
  if (typeof rating === "number") return rating.toFixed(decimals);
  return rating?.replace(">=", "≥ ").replace("inf", "∞") ?? "–";
}
