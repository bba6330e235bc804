// The options with which the server reads a text or a file.

import { byId } from "./dom.js";

export function readingOptions() {
  return byId("reading-options", HTMLTemplateElement).content.cloneNode(true);
}

/**
 * Forgets the options, so that those of one source do not change the next unseen.
 * @param {HTMLFormElement} form
 */
export function forgetOptions(form) {
  for (const input of form.querySelectorAll("details input")) {
    if (input instanceof HTMLInputElement) [input.checked, input.value] = [false, input.defaultValue];
  }
}

/**
 * Makes sure that a file can be sent, since the server would get the blame for one that cannot.
 * @param {HTMLFormElement} form that holds the options
 * @param {string | File} source
 */
export async function readingQuery(form, source) {
  const query = new URLSearchParams(source instanceof File ? { name: source.name } : {});
  for (const [name, value] of new FormData(form)) {
    if (typeof value === "string" && value.trim()) query.set(name, value.trim());
  }
  if (source instanceof File) {
    await source
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        throw new Error(`cannot read ${source.name}: it is a folder, or has changed since it was chosen`);
      });
  }
  return query;
}
