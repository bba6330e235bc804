// The options with which the server reads a text or a file.

import { byId } from "./dom.js";

export function readingOptions() {
  return byId("reading-options", HTMLTemplateElement).content.cloneNode(true);
}

/**
 * @param {HTMLFormElement} form that holds the options
 * @param {string | File} source
 */
export function readingQuery(form, source) {
  const query = new URLSearchParams(source instanceof File ? { name: source.name } : {});
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string" && value.trim()) query.set(name, value.trim());
  }
  return query;
}
