import assert from "node:assert/strict";
import { PHONE, press, scenario, see, unica } from "./harness.js";
import {
  EASY,
  WITH_CLIPBOARD,
  addressOf,
  exported,
  openTab,
  paste,
  sample,
  seeGivens,
  verdict,
} from "./workbench.js";

/** @import { Page } from "playwright-core" */

/** @typedef {{type: string, cells: string[], sum?: number}} Rule */

const SMALL = { size: 4, box: [2, 2], givens: ".".repeat(16) };

/** @param {Page} page */
async function startEmpty(page) {
  await page.goto("/");
  await verdict(page, "inconsistent");
  await press(page, "New…");
  await press(page, "Empty");
  await see(page, "#caption", "no givens");
}

/**
 * @param {Page} page
 * @param {string} title
 */
async function takeTool(page, title) {
  await press(page, "Add a rule…");
  await page.locator("#picker").getByRole("button", { name: title, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function middleOf(page, name) {
  const box = await page.locator(`#${name}`).boundingBox();
  assert(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * @param {Page} page
 * @param {string[]} cells
 */
async function drag(page, cells) {
  for (const [place, name] of cells.entries()) {
    const { x, y } = await middleOf(page, name);
    await page.mouse.move(x, y);
    if (place === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/**
 * @param {Page} page
 * @param {number} count
 */
function seeRules(page, count) {
  return see(page, "#rules-summary", new RegExp(`^${count} rule`));
}

/**
 * Opens each export of a unique puzzle on a cleared board, and holds it to the puzzle.
 * @param {Page} page
 */
async function assertSurvivesExport(page) {
  await verdict(page, "unique");
  const built = await exported(page);
  assert.equal(JSON.parse(unica("check", JSON.stringify(built), "--format", "jsonl")).status, "unique");
  await openTab(page, "Export");
  const texts = [];
  for (const name of ["This page", "f-puzzles", "SudokuPad", "Text"]) {
    texts.push(await page.getByRole("textbox", { name, exact: true }).inputValue());
  }
  for (const text of texts) {
    await press(page, "Clear");
    await verdict(page, "multiple");
    await paste(page, text);
    await verdict(page, "unique");
    assert.deepEqual(await exported(page), built, text);
  }
  const other = await page.context().newPage();
  await other.goto(String(texts[0]));
  assert.deepEqual(await exported(other), built);
  return built;
}

scenario(
  "a killer is built by clicks until it is unique, and reopens from each export",
  async (page) => {
    /** @type {{rules: Rule[]}} */
    const { rules } = sample("killer");
    await startEmpty(page);
    await takeTool(page, "Cage");
    for (const { cells, sum } of rules) {
      for (const cell of cells) await drag(page, [cell]);
      await page.keyboard.type(`${sum}\n`);
    }
    await seeRules(page, rules.length);
    assert.deepEqual((await assertSurvivesExport(page)).rules, rules);
  },
  WITH_CLIPBOARD,
);

scenario(
  "a thermo puzzle is built by drags until it is unique, and reopens from each export",
  async (page) => {
    /** @type {{rules: Rule[], givens: string}} */
    const { rules, givens } = sample("thermo");
    await startEmpty(page);
    await takeTool(page, "Thermometer");
    for (const { cells } of rules) {
      await drag(page, cells);
      await press(page, "Add");
    }
    await seeRules(page, rules.length);
    await page.keyboard.press("Escape");
    await page.keyboard.press("Home");
    await page.keyboard.type(givens);
    await seeGivens(page, givens);
    assert.deepEqual((await assertSurvivesExport(page)).rules, rules);
  },
  WITH_CLIPBOARD,
);

scenario(
  "a sandwich puzzle is built by keyboard until it is unique, and reopens from each export",
  async (page) => {
    const solution = [...unica("solve", EASY, "--columns", "solution").trim().slice(-81)].map(Number);
    const filling = (/** @type {number[]} */ line) => {
      const [first, last] = [line.indexOf(1), line.indexOf(9)].sort();
      return line.slice(Number(first) + 1, last).reduce((sum, value) => sum + value, 0);
    };
    await startEmpty(page);
    await press(page, "Add a rule…");
    await page.keyboard.type("sandw\n");
    for (const [inward, onward] of [
      ["ArrowRight", "ArrowDown"],
      ["ArrowDown", "ArrowRight"],
    ]) {
      for (let line = 0; line < 9; line++) {
        const isOn = (/** @type {number} */ cell) =>
          (inward === "ArrowRight" ? Math.floor(cell / 9) : cell % 9) === line;
        await page.keyboard.press("Home");
        for (let step = 0; step < line; step++) await page.keyboard.press(String(onward));
        await page.keyboard.press(`Shift+${inward}`);
        await page.keyboard.type(`${filling(solution.filter((_, cell) => isOn(cell)))}\n`);
      }
    }
    await seeRules(page, 18);
    await page.locator(".offers").getByRole("button", { name: /^Add/ }).first().click();
    const { rules } = await assertSurvivesExport(page);
    assert.deepEqual([rules.length, rules[9].cells.at(-1)], [18, "r9c1"]);
  },
  WITH_CLIPBOARD,
);

scenario(
  "each edit shows the count, the true candidates, and the rules that conflict or can go",
  async (page) => {
    await page.goto(addressOf(SMALL));
    await see(page, "#verdict", "It has 288 solutions");
    await takeTool(page, "Cage");
    await drag(page, ["r1c1", "r1c2"]);
    await page.keyboard.type("3\n");
    await see(page, "#verdict", "It has 48 solutions");
    await page.getByRole("gridcell", { name: "r1c3, empty, may be 3 4" }).waitFor();

    await drag(page, ["r1c3", "r1c4"]);
    await page.keyboard.type("6\n");
    await verdict(page, "inconsistent");
    await page.locator("#rules-summary").click();
    await see(page, "#rules li:last-child", "conflicts");
    assert.equal(await page.locator("#grid path.blamed").count(), 2);

    await press(page, "Cage of 6 at r1c3 and r1c4");
    assert.equal(await page.getByLabel("Sum").inputValue(), "6");
    await page.keyboard.type("7\n");
    await see(page, "#verdict", "It has 48 solutions");
    await press(page, "Digits");
    await page.keyboard.press("Home");
    await page.keyboard.type("123434122143");
    await see(page, "#rules li:last-child", "can go");
    await press(page, "Remove the cage of 7 at r1c3 and r1c4");
    await seeRules(page, 1);
    await press(page, "Delete the cage of 3 at r1c1 and r1c2");
    await page.locator("#rules").waitFor({ state: "hidden" });
    await press(page, "Undo");
    await seeRules(page, 1);
  },
);

scenario("a count that is too large is estimated", async (page) => {
  await startEmpty(page);
  await see(page, "#verdict", /It has about 6\.\d × 10²¹ solutions/);
});

scenario("a rule that is refused says why, and keeps its cells", async (page) => {
  await page.goto(addressOf(SMALL));
  await takeTool(page, "Cage");
  await drag(page, ["r1c1", "r1c2"]);
  await page.keyboard.type("x\n");
  await see(page, "#tool .failure", "not a whole number");
  assert.equal(await page.getByLabel("Cells").inputValue(), "r1c1 r1c2");
  await page.keyboard.type("4\n");
  await seeRules(page, 1);
});

scenario(
  "dots, outside clues, rules of the whole grid and alternatives are added and removed",
  async (page) => {
    await page.goto(addressOf(SMALL));
    await takeTool(page, "White dot");
    for (const pair of [
      ["r1c1", "r1c2"],
      ["r2c1", "r3c1"],
      ["r4c3", "r4c4"],
    ]) {
      await drag(page, pair);
      await page.keyboard.press("Enter");
    }
    await seeRules(page, 3);
    await drag(page, ["r4c4", "r4c3"]);
    await page.keyboard.press("Delete");
    await seeRules(page, 2);

    await takeTool(page, "Or");
    for (const box of await page.locator("#tool").getByRole("checkbox").all()) await box.check();
    await press(page, "Add");
    await seeRules(page, 1);
    await takeTool(page, "Little killer");
    await page.locator("[data-ray]").last().click();
    await page.keyboard.type("10\n");
    await takeTool(page, "Anti-knight rule");
    await press(page, "Add");
    await seeRules(page, 3);
    const [or, clue, global] = (await exported(page)).rules;
    assert.deepEqual(
      [or.rules.length, clue.type, clue.sum, global],
      [2, "little-killer", 10, { type: "anti-knight" }],
    );
    await press(page, "Remove");
    await seeRules(page, 2);
  },
);

scenario("a rule of each kind in the samples comes out of its tool as it went in", async (page) => {
  for (const name of ["lines", "sum-lines", "marks", "areas", "outside", "own", "segments", "candidates"]) {
    await page.goto(addressOf(sample(name)));
    await seeGivens(page, sample(name).givens ?? ".".repeat(sample(name).size ** 2));
    const before = await exported(page);
    const types = before.rules.map((/** @type {Rule} */ { type }) => type);
    await page.locator("#rules").evaluate((list) => list.setAttribute("open", ""));
    for (const type of new Set(types)) {
      const place = types.indexOf(type);
      if (!before.rules[place].cells && !before.rules[place].rules) continue;
      await page.locator("#rules li").nth(place).getByRole("button").first().click();
      await press(page, "Change");
    }
    assert.deepEqual(await exported(page), before, name);
    assert.equal(await page.locator("#tool .failure").count(), 0);
  }
});

scenario("regions are a draft, which outlasts a reload, until all have their size", async (page) => {
  await page.goto(addressOf(SMALL));
  await press(page, "Regions");
  await drag(page, ["r2c2"]);
  await page.keyboard.type("2");
  await page.reload();
  await see(page, "#tool", "region 1 has 3 cells, region 2 has 5 cells");
  await drag(page, ["r1c3"]);
  await press(page, "1");
  await see(page, "#caption", "jigsaw");
  assert.equal((await exported(page)).regions, "1112122233443344");
  await press(page, "No regions");
  await see(page, "#verdict", "It has 576 solutions");
  await press(page, "Boxes");
  await see(page, "#verdict", "It has 288 solutions");
});

scenario(
  "a finger draws a line and taps cells, without scrolling the page",
  async (page) => {
    await page.goto(addressOf(SMALL));
    await takeTool(page, "Thermometer");
    await page.locator("#r1c1").scrollIntoViewIfNeeded();
    const screen = await page.context().newCDPSession(page);
    for (const [place, name] of ["r3c1", "r2c2", "r1c2"].entries()) {
      const touchPoints = [await middleOf(page, name)];
      await screen.send("Input.dispatchTouchEvent", {
        type: place ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    for (const name of ["r4c4", "r4c4", "r1c3"]) await page.locator(`#${name}`).tap();
    await page.getByRole("button", { name: "Add", exact: true }).tap();
    await seeRules(page, 1);
    assert.deepEqual((await exported(page)).rules[0].cells, ["r3c1", "r2c2", "r1c2", "r1c3"]);
  },
  PHONE,
);
