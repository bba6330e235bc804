// English for the page.

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun whose plural adds an s
 */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A phrase of the server's, to start a line with. The name of a cell keeps its case.
 * @param {string} phrase
 */
export function capital(phrase) {
  return phrase.replace(/^[a-z](?=[a-z ])/, (letter) => letter.toUpperCase());
}

/** @param {string} phrase */
export function sentence(phrase) {
  return capital(phrase).replace(/(?<![.?])$/, ".");
}
