import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { MARKUP, download, press, scenario, see, unica } from "./harness.js";

/** @import { Page } from "playwright-core" */

const EASY = ".4....5...31.2...8....476...6.38...1.8..9..6.3...76.2...671....9...3.15...3....7.";
const MISCOPIED = EASY.replace("6.38", "5.38");
const AMBIGUOUS = EASY.replace(".4", "..");
const HARD = "....675...36.1..7....3....84...9.8.5...4.5...5.7.8...93....6....6..5.79...913....";

/**
 * @param {Page} page
 * @param {string} status
 */
function verdict(page, status) {
  return page.locator(`#verdict[data-status=${status}]`).waitFor();
}

/**
 * The large values of the grid as a line, and the cells that have a mark.
 * @param {Page} page
 */
function shown(page, mark = "fault") {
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
async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

const WITH_CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

scenario("a miscopied grid is typed, repaired by a click, and the repair undone", async (page) => {
  await page.goto(`/#grid=${HARD}`);
  await verdict(page, "unique");
  await press(page, "Clear");
  await page.keyboard.type(MISCOPIED);
  await verdict(page, "inconsistent");
  const repair = page.getByRole("button", { name: "Change r4c2 from 5 to 6" });
  await repair.waitFor();
  const { core } = JSON.parse(unica("diagnose", MISCOPIED, "--format", "jsonl"));
  const { line, marked } = await shown(page, "note, .fault");
  assert.deepEqual([line, marked.length], [MISCOPIED, core.replaceAll(".", "").length]);

  await repair.click();
  await verdict(page, "unique");
  assert.equal((await shown(page)).line, EASY);
  await page.keyboard.press("ControlOrMeta+z");
  await verdict(page, "inconsistent");
  await press(page, "Redo");
  await verdict(page, "unique");
});

scenario("a clash is marked, and Backspace takes back what was typed", async (page) => {
  await page.goto(`/#grid=${EASY}`);
  await page.locator("#r1c2").click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("5");
  await see(page, "#verdict", "Row 1 has 5 twice");
  assert.deepEqual((await shown(page)).marked, ["r1c1", "r1c7"]);
  await page.keyboard.press("Backspace");
  await verdict(page, "unique");
  assert.equal((await shown(page)).line, EASY);
});

scenario("an ambiguous grid shows its free cells, and pages through its solutions", async (page) => {
  await page.goto(`/#grid=${AMBIGUOUS}`);
  const solutions = unica("enumerate", AMBIGUOUS).trim().split("\n");
  await see(page, ".pager", `${solutions.length} solutions`);
  const free = [...AMBIGUOUS].filter((_, cell) =>
    solutions.some((one) => one[cell] !== solutions[0]?.[cell]),
  );
  assert.equal((await shown(page, "free")).marked.length, free.length);
  for (const [place, solution] of solutions.slice(0, 3).entries()) {
    await press(page, "Next solution");
    await see(page, ".pager", `Solution ${place + 1} of`);
    assert.equal((await shown(page)).line, solution);
  }
});

scenario("a stale request is cancelled, and its answer never shown", async (page) => {
  await page.goto(`/#grid=${EASY}`);
  await verdict(page, "unique");
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => page.route("**/api/verdict", hold, { times: 1 }));
  await page.locator("#r1c1").click();
  await page.keyboard.type("5");
  const route = await held;
  const answer = await route.fetch();
  assert.equal((await answer.json()).status, "contradictory");
  await verdict(page, "checking");

  const cancelled = page.waitForEvent("requestfailed", (request) => request === route.request());
  await page.keyboard.press("Backspace");
  await Promise.all([cancelled, verdict(page, "unique")]);
  await route.fulfill({ response: answer });
  await see(page, "#panel", "Show the solution");
  assert.equal(await page.locator("#verdict").getAttribute("data-status"), "unique");
});

scenario(
  "the explanation is stepped through, with the words of `explain` and the pattern drawn",
  async (page) => {
    const lines = unica("explain", HARD, "--format", "jsonl").trim().split("\n");
    const steps = lines.map((line) => JSON.parse(line));
    await page.goto(`/#grid=${HARD}`);
    await page.getByRole("tab", { name: "Explanation" }).click();
    await see(page, "#step", steps[0].text);
    assert((await page.locator("#figure .pencil text").count()) > 81);
    await press(page, "Next step");
    await see(page, "#step", steps[1].text);
    await page.keyboard.press("ArrowRight");
    await see(page, ".pager", "Step 3 of");

    const chain = steps.find((step) => step.pattern.links.length > 0);
    await press(page, new RegExp(`^${chain.technique} \\d`));
    await see(page, "#step", chain.text);
    assert.equal(await page.locator("#figure .links path").count(), chain.pattern.links.length);
    await page.getByRole("slider").press("End");
    await see(page, "#step", "The puzzle is solved.");
    assert.equal(await page.locator("#figure :is(.given, .solved) text").count(), 81);
  },
);

scenario("the ratings are those of `rate`", async (page) => {
  await page.goto(`/#grid=${HARD}`);
  await page.getByRole("tab", { name: "Ratings" }).click();
  await see(page, "#ratings tr:last-child .figure", /\d/);
  const rated = unica("rate", HARD, "--columns", "ser,type,te_depth,w,b").split("\n")[1];
  assert.equal((await page.locator("#ratings .figure").allTextContents()).join(), rated);
});

scenario("a variant survives its link, and its files are those of the commands", async (page) => {
  await page.goto("/");
  await verdict(page, "inconsistent");
  await page.getByLabel("Samples").selectOption("killer");
  await verdict(page, "unique");
  await page.getByRole("tab", { name: "Export" }).click();
  const link = await page.getByLabel("Link").inputValue();
  await page.goto("/kino");
  await page.goto(link);
  await page.getByRole("tab", { name: "Export" }).click();
  const saved = async (/** @type {RegExp} */ name) => readFileSync(await download(page, name), "latin1");
  assert.equal(await saved(/^CNF/), unica("encode", "samples/variants/killer.json"));
  assert.match(await saved(/^Picture/), /^<svg[^]*class="cage"/);
  assert.match(await saved(/^Certificate/), /^PK[^]*certificate\/proof\.drat/);
});

scenario("a puzzle of another shape is generated", async (page) => {
  await page.goto("/");
  await verdict(page, "inconsistent");
  await press(page, "New…");
  await page.getByLabel("Shape").selectOption("6×6");
  await page.getByLabel("Rules").selectOption("jigsaw");
  await press(page, "Generate");
  await see(page, "#caption", "6x6 with jigsaw regions");
  await verdict(page, "unique");
});

scenario(
  "pasted text is read as `check` reads it, and ids stay text",
  async (page) => {
    await page.goto(`/#grid=${HARD}`);
    await verdict(page, "unique");
    await paste(page, readFileSync("samples/miscopied.txt", "utf8"));
    await verdict(page, "inconsistent");
    assert.equal((await shown(page)).line, MISCOPIED);

    await paste(page, `id,puzzle\n${MARKUP},${EASY}\nshort,${EASY.slice(1)}\n`);
    await see(page, "#open-result .failure", /Line 3: .*80/);
    assert.equal(await page.locator("#planted").count(), 0);
    await page.getByRole("button", { name: MARKUP }).click();
    await verdict(page, "unique");
  },
  WITH_CLIPBOARD,
);

scenario(
  "on a phone the page fits, and the keypad edits",
  async (page) => {
    await page.goto(`/#grid=${MISCOPIED}`);
    await page.locator("#r4c2").tap();
    await page.getByRole("button", { name: "6", exact: true }).tap();
    await verdict(page, "unique");
    await page.getByLabel("Samples").selectOption("samurai");
    await see(page, "#caption", "samurai");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

scenario("long jobs leave a connection for verdicts, and the page's own waits its turn", async (page) => {
  await page.goto(`/#grid=${EASY}`);
  await see(page, "#panel", "Show the solution");
  // These stand for other tabs, which share the browser's six connections. None would end by itself.
  const others = await page.evaluateHandle(() => {
    const [controller, puzzle] = [new AbortController(), { size: 9, givens: ".".repeat(81) }];
    const request = {
      method: "POST",
      body: JSON.stringify({ puzzle, from: 4e9 }),
      signal: controller.signal,
    };
    const ends = Array.from({ length: 8 }, () => fetch("api/solutions", request).catch(() => null));
    return { controller, first: Promise.race(ends).then((response) => response?.status) };
  });
  assert.equal(await others.evaluate(({ first }) => first), 429);

  const refused = page.waitForResponse((it) => it.url().endsWith("/diagnosis") && it.status() === 429);
  await page.locator("#r4c2").click();
  await page.keyboard.type("5");
  await Promise.all([verdict(page, "inconsistent"), refused]);
  await others.evaluate(({ controller }) => controller.abort());
  await page.getByRole("button", { name: "Change r4c2 from 5 to 6" }).waitFor();
});

scenario("a server that has gone is reported, and no verdict stays", async (page) => {
  await page.goto(`/#grid=${EASY}`);
  await verdict(page, "unique");
  await page.route("**/api/*", (route) => route.abort());
  await press(page, "Clear");
  await see(page, "#verdict[data-status=failed]", "does not answer");
});
