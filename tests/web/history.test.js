import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { press, scenario, see } from "./harness.js";
import { AMBIGUOUS, EASY, HARD, loadSample, openTab, seeGivens, verdict } from "./workbench.js";

/** @import { Page } from "playwright-core" */

const EDITED = `7${EASY.slice(1)}`;

/** @param {Page} page */
async function edit(page) {
  await page.goto(`/#grid=${EASY}`);
  await verdict(page, "unique");
  await page.keyboard.type("7");
  await seeGivens(page, EDITED);
}

scenario("Back returns from a sample to the grid that was typed, and Forward to the sample", async (page) => {
  await edit(page);
  await loadSample(page, "Killer");
  await see(page, "#rules-summary", "rules");
  await page.goBack();
  await seeGivens(page, EDITED);
  assert(page.url().endsWith(`#grid=${EDITED}`));
  await page.goForward();
  await see(page, "#rules-summary", "rules");
});

scenario("a visit to Kino leaves the grid and its undo", async (page) => {
  await edit(page);
  await page.getByRole("link", { name: "Kino" }).click();
  await page.keyboard.type("1");
  await page.reload();
  await page.getByRole("link", { name: "Workbench" }).click();
  await seeGivens(page, EDITED);
  await press(page, "Undo");
  await seeGivens(page, EASY);
});

scenario("a reload keeps the latest edit, undo, redo and the tab", async (page) => {
  await edit(page);
  await openTab(page, "Export");
  await page.keyboard.type("8");
  await page.keyboard.press("ControlOrMeta+z");
  await page.reload();
  await seeGivens(page, EDITED);
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Export");
  await press(page, "Redo");
  await seeGivens(page, `78${EASY.slice(2)}`);
  for (const line of [EDITED, EASY]) {
    await press(page, "Undo");
    await seeGivens(page, line);
  }
});

scenario("the tabs keep their step and their solution, until the puzzle changes", async (page) => {
  await page.goto(`/#grid=${HARD}`);
  await openTab(page, "Explanation");
  for (const step of [2, 3]) {
    await press(page, "Next step");
    await see(page, ".pager", `Step ${step} of`);
  }
  await openTab(page, "Ratings");
  await openTab(page, "Explanation");
  await see(page, ".pager", "Step 3 of");
  await page.reload();
  await see(page, ".pager", "Step 3 of");
  await page.goto(`/#grid=${EASY}`);
  await see(page, ".pager", "Step 1 of");

  await openTab(page, "Diagnosis");
  await page.goto(`/#grid=${AMBIGUOUS}`);
  await press(page, "Next solution");
  await see(page, ".pager", "Solution 1");
  await openTab(page, "Export");
  await openTab(page, "Diagnosis");
  await see(page, ".pager", "Solution 1");
});

scenario("a session of version 1 opens whole", async (page) => {
  const stored = JSON.parse(readFileSync("tests/stored/page-session-1.json", "utf8"));
  await page.goto("/icon.svg");
  await page.evaluate(
    (all) =>
      Object.entries(all).forEach(([key, value]) => sessionStorage.setItem(key, JSON.stringify(value))),
    stored,
  );
  await page.goto("/");
  await see(page, "#verdict", "It has 48 solutions");
  await see(page, "#palette [aria-pressed=true]", "Cage");
  assert.equal(await page.getByLabel("Cells").inputValue(), "r3c3 r3c4");
  assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Export");
  await press(page, "Undo");
  await see(page, "#verdict", "It has 288 solutions");
  await page.getByRole("link", { name: "Audit" }).click();
  await see(page, "#offenders [aria-current=true]", "multiple");
  await page.getByRole("link", { name: "Kino" }).click();
  await see(page, "#message", "11 cells to confirm");
  await see(page, "#variant-rule", "unlocking");
});
