// The arguments of a rule, between the text of a field and the JSON of a spec.

/** @import { Field } from "../menus.js" */

/**
 * Text that is no number stays text, and the server then says what it takes.
 * @param {string} word
 */
function number(word) {
  return /^[-+]?\d+$/.test(word) ? Number(word) : word;
}

/** @param {string} text */
function words(text) {
  return text.split(/[\s,]+/).filter(Boolean);
}

/**
 * @param {Field} field
 * @param {string} text
 * @param {string} symbols of the grid's values
 */
export function argumentOf({ entry }, text, symbols) {
  const value = (/** @type {string} */ word) =>
    (word.length === 1 && symbols.indexOf(word.toUpperCase()) + 1) || number(word);
  switch (entry) {
    case "count":
    case "number":
      return number(text.trim());
    case "values":
      // Where each value is one digit, they need no spaces between them.
      return (symbols.length < 10 ? [...words(text).join("")] : words(text)).map(value);
    case "numbers":
      return words(text).map(number);
    case "rows":
      return text
        .split(";")
        .filter((row) => row.trim())
        .map((row) => words(row).map(number));
    default:
      return text;
  }
}

/**
 * @param {unknown} argument
 * @returns {string}
 */
export function textOf(argument) {
  if (!Array.isArray(argument)) return String(argument ?? "");
  return argument.map(textOf).join(Array.isArray(argument[0]) ? "; " : " ");
}
