// The verdict in a word and a sentence.

import { byId, fill, html, set } from "../dom.js";
import { capital, grouped, rounded, sentence } from "../words.js";

/** @import { Count, Inquiry } from "./inquiry.js" */

const banner = byId("verdict", HTMLElement);

/** @param {Inquiry} inquiry */
export function showVerdict(inquiry) {
  const { verdict, failures, state } = inquiry;
  const status = verdict?.status ?? (failures.verdict ? "failed" : "checking");
  const flaw = verdict && state.flaw;
  const title = capital(status) + (flaw && status === "unique" ? ", but its record is faulty" : "");
  const text = [meaning(inquiry), flaw].flatMap((part) => (part ? [sentence(part)] : [])).join(" ");
  set(banner, { "data-status": status, "aria-busy": String(status === "checking") });
  banner.classList.toggle("flawed", Boolean(flaw));
  // A screen reader would repeat the words each time that they are written.
  if (banner.textContent !== title + text) fill(banner, html("h2", {}, title), html("p", {}, text));
}

/** @param {Inquiry} inquiry */
function meaning({ verdict, count, difficulty, failures }) {
  switch (verdict?.status) {
    case undefined:
      return failures.verdict;
    case "unique":
      return `it has exactly one solution${difficulty ? `, and is ${difficulty.replace(">=", "at least ")}` : ""}`;
    case "multiple":
      return `it has ${count ? amount(count) : "two or more"} solutions`;
    case "inconsistent":
      return "nothing clashes, yet there is no solution";
    default:
      return verdict?.reason;
  }
}

/** @param {Count} count */
function amount({ found, exact, estimate }) {
  if (estimate) return `${estimate.isRough ? "very roughly" : "about"} ${rounded(estimate.power)}`;
  return exact ? grouped(found) : `at least ${grouped(Math.max(2, found))}`;
}
