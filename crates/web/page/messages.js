// What the page says about its own work: that it is waiting, that it failed, or in passing.

import { button, byId, fill, html } from "./dom.js";
import { sentence } from "./words.js";

/** @param {string} text */
export function waiting(text) {
  return html("p", { class: "waiting" }, text);
}

/** @param {string} cause */
export function failure(cause) {
  return html("p", { class: "failure" }, sentence(cause));
}

/**
 * Stays until it is dismissed or replaced. An empty text takes it away.
 * @param {string} text
 */
export function notify(text) {
  const close = button("×", () => notify(""), { class: "quiet", "aria-label": "Dismiss" });
  fill(byId("notice", HTMLElement), ...(text ? [html("span", {}, sentence(text)), close] : []));
}
