// The verdict in a word and a sentence.

import { byId, fill, html, set } from "../dom.js";
import { capital, sentence } from "../words.js";

/**
 * @typedef {object} Verdict
 * @property {string} status
 * @property {string | null} reason
 * @property {string[]} solutions
 * @property {number[]} clashes
 */

/** @type {Record<string, string>} */
const MEANINGS = {
  unique: "It has exactly one solution.",
  multiple: "It has more than one solution.",
  inconsistent: "No givens clash, yet there is no solution.",
};

/**
 * @param {string} status a verdict's, or `checking` or `failed`
 * @param {string | null} reason
 */
export function showVerdict(status, reason = null) {
  const banner = set(byId("verdict", HTMLElement), { "data-status": status });
  banner.ariaBusy = String(status === "checking");
  const text = MEANINGS[status] ?? (reason && sentence(reason));
  fill(banner, html("h2", {}, capital(status)), html("p", { tabindex: -1 }, text));
}
