// What the tests of the workbench share.

import { readFileSync } from "node:fs";
import { download, press } from "./harness.js";

/** @import { Page } from "playwright-core" */

export const EASY = ".4....5...31.2...8....476...6.38...1.8..9..6.3...76.2...671....9...3.15...3....7.";
export const MISCOPIED = EASY.replace("6.38", "5.38");
export const AMBIGUOUS = EASY.replace(".4", "..");
export const HARD = "....675...36.1..7....3....84...9.8.5...4.5...5.7.8...93....6....6..5.79...913....";

/**
 * @param {Page} page
 * @param {string} status
 */
export function verdict(page, status) {
  return page.locator(`#verdict[data-status=${status}]`).waitFor();
}

/**
 * The large values of the grid as a line, and the cells that have a mark.
 * @param {Page} page
 */
export function shown(page, mark = "fault") {
  const read = (/** @type {Element[]} */ cells, /** @type {string} */ mark) => ({
    line: cells.map((cell) => cell.querySelector(".given, .solved")?.textContent ?? ".").join(""),
    marked: cells.filter((cell) => cell.querySelector(`.${mark}`)).map((cell) => cell.id),
  });
  return page.getByRole("gridcell").evaluateAll(read, mark);
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

export const WITH_CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/**
 * @param {Page} page
 * @param {string} name
 */
export function openTab(page, name) {
  return page.getByRole("tab", { name }).click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function loadSample(page, name) {
  await press(page, "Samples…");
  await press(page, name);
}

/**
 * Waits until the givens are these.
 * @param {Page} page
 * @param {string} line
 */
export function seeGivens(page, line) {
  const holds = (/** @type {string} */ line) => {
    const cells = [...document.querySelectorAll("[role=gridcell]")];
    return cells.map((cell) => cell.querySelector(".given")?.textContent ?? ".").join("") === line;
  };
  return page.waitForFunction(holds, line);
}

/**
 * The puzzle as the page saves it.
 * @param {Page} page
 */
export async function exported(page) {
  await openTab(page, "Export");
  const spec = JSON.parse(readFileSync(await download(page, /^JSON/), "utf8"));
  await openTab(page, "Diagnosis");
  return spec;
}

/** @param {string} name of a file in `samples/variants` */
export function sample(name) {
  return JSON.parse(readFileSync(`samples/variants/${name}.json`, "utf8"));
}

/** @param {object} spec */
export function addressOf(spec) {
  return `/#spec=${encodeURIComponent(JSON.stringify(spec))}`;
}
