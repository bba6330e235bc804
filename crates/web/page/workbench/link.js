// A puzzle in the fragment of an address, which a browser never sends anywhere.

/** @import { Spec } from "./sheet.js" */

/** @param {Spec} spec */
export function isClassic({ box, layout, rules }) {
  return String(box) === "3,3" && !layout && !rules?.length;
}

/** @param {Spec} spec */
export function fragmentOf(spec) {
  return isClassic(spec) ? `#grid=${spec.givens}` : `#spec=${encodeURIComponent(JSON.stringify(spec))}`;
}

/**
 * The text of the puzzle in a link of this page, if there is one.
 * @param {string} link
 */
export function textIn(link) {
  const fields = new URLSearchParams(link.trim().match(/^\S*#((?:grid|spec)=\S*)$/)?.[1]);
  return fields.get("grid") ?? fields.get("spec");
}
