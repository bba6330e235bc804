// The best times in milliseconds, kept in the browser for each variant and number of givens.

const KEPT = 5;

/** @typedef {{variant: string, givens: number}} League */

/** @param {League} league */
function keyOf({ variant, givens }) {
  return `unica-kino-times-1:${variant}${givens}`;
}

/**
 * Storage may be turned off, or hold anything.
 * @param {League} league
 * @returns {number[]}
 */
export function bestTimes(league) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(league)) ?? "[]").filter(Number.isFinite);
  } catch {
    return [];
  }
}

/**
 * @param {League} league
 * @param {number} time
 * @returns whether it is the best, and was kept
 */
export function addTime(league, time) {
  const earlier = bestTimes(league);
  try {
    localStorage.setItem(
      keyOf(league),
      JSON.stringify([...earlier, time].sort((a, b) => a - b).slice(0, KEPT)),
    );
  } catch {
    return false;
  }
  return earlier.every((other) => time < other);
}

/**
 * As in `7.3` or `1:02.5`.
 * @param {number} time
 */
export function formatTime(time) {
  const tenths = Math.floor(time / 100);
  const [minutes, seconds] = [Math.floor(tenths / 600), ((tenths % 600) / 10).toFixed(1)];
  return minutes ? `${minutes}:${seconds.padStart(4, "0")}` : seconds;
}
