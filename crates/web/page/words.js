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
 * Writes a number with two significant digits, as in `58,000` or `6.7 × 10²¹`.
 * @param {number} power its decimal logarithm, since the number itself may be beyond a float
 */
export function rounded(power) {
  if (power < 9) return grouped(Number((10 ** power).toPrecision(2)));
  const [digits, carry] = (10 ** (power % 1)).toExponential(1).split("e");
  const exponent = [...String(Math.floor(power) + Number(carry))].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `${digits} × 10${exponent.join("")}`;
}

/**
 * A phrase of the server's, to start a line with. The name of a cell keeps its case.
 * @param {string} phrase
 */
export function capital(phrase) {
  return phrase.replace(/^[a-z](?=[a-z -])/, (letter) => letter.toUpperCase());
}

/** @param {string} phrase */
export function sentence(phrase) {
  return capital(phrase).replace(/(?<![.?])$/, ".");
}
