import assert from "node:assert/strict";
import { press, scenario, see } from "./harness.js";
import { EASY, MISCOPIED, loadSample, openTab, shown, verdict } from "./workbench.js";

/** @import { Page } from "playwright-core" */

/** @type {Record<string, (page: Page) => Promise<unknown>>} */
const CONTROLS = {
  async "New and Empty"(page) {
    await press(page, "New…");
    await press(page, "Empty");
    await see(page, "#caption", "no givens");
  },
  async "a dialog that is cancelled"(page) {
    await press(page, "Paste…");
    await press(page, "Cancel");
  },
  async "Undo and Redo"(page) {
    await page.keyboard.type("777");
    for (const name of ["Undo", "Undo", "Redo"]) await press(page, name);
  },
  async "a sample"(page) {
    await loadSample(page, "Killer");
    await see(page, "#rules-summary", "rules");
  },
  async Clear(page) {
    await press(page, "Clear");
    await see(page, "#caption", "no givens");
  },
  "a key of the keypad": (page) => press(page, "7"),
  "a tab": (page) => openTab(page, "Export"),
  "a tool": (page) => press(page, "Digits"),
  "a repair": (page) => press(page, "Empty r4c2"),
  async "the switch for the solution"(page) {
    await page.goto(`/#grid=${EASY}`);
    await page.getByLabel("Show the solution").click();
  },
  async "a visit to the audit"(page) {
    for (const name of ["Audit", "Workbench"]) await page.getByRole("link", { name }).click();
  },
};

for (const [name, use] of Object.entries(CONTROLS)) {
  scenario(`after ${name}, Space, the arrows and digits go to the grid`, async (page) => {
    await page.goto(`/#grid=${MISCOPIED}`);
    await verdict(page, "inconsistent");
    await use(page);
    const cursor = Number((await page.locator("#grid").getAttribute("aria-activedescendant"))?.at(-1));
    for (const key of ["Space", "ArrowRight", "9", "9"]) await page.keyboard.press(key);
    await see(page, "#verdict", "Row 1 has 9 twice");
    assert.match((await shown(page)).line.slice(cursor - 1), /^\..99/);
  });
}

scenario("a control that is reached by Tab takes Space, and leaves digits to the grid", async (page) => {
  await page.goto(`/#grid=${EASY}`);
  await verdict(page, "unique");
  await page.getByRole("tab", { name: "Ratings" }).focus();
  await page.keyboard.press("Space");
  await page.locator("#ratings").waitFor();
  assert.equal(await page.locator(":focus").textContent(), "Ratings");
  await page.keyboard.type("5");
  await verdict(page, "contradictory");
});
