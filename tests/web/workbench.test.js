import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { MARKUP, PHONE, download, press, scenario, see, unica } from "./harness.js";
import {
  AMBIGUOUS,
  EASY,
  HARD,
  MISCOPIED,
  WITH_CLIPBOARD,
  addressOf,
  exported,
  loadSample,
  paste,
  sample,
  seeGivens,
  shown,
  verdict,
} from "./workbench.js";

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
  await see(page, "#verdict", `It has ${solutions.length} solutions`);
  await see(page, ".key", "true candidates");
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
  const rated = unica("rate", HARD, "--columns", "difficulty,ser,type,te_depth,w,b").split("\n")[1];
  assert.equal((await page.locator("#ratings .figure").allTextContents()).join(), rated);
  await see(page, "#verdict", `and is ${rated?.split(",")[0]}.`);
});

scenario("a difficulty that ran out of time is told as a bound, in words", async (page) => {
  await page.route("**/api/rows", (route) => route.fulfill({ json: [{ difficulty: ">=hard" }] }));
  await page.goto(`/#grid=${HARD}`);
  await see(page, "#verdict", "and is at least hard.");
});

scenario("a variant survives its link, and its files are those of the commands", async (page) => {
  await page.goto("/");
  await verdict(page, "inconsistent");
  await loadSample(page, "Killer");
  await verdict(page, "unique");
  await page.getByRole("tab", { name: "Export" }).click();
  const link = await page.getByLabel("This page").inputValue();
  await page.goto("/kino");
  await page.goto(link);
  await page.getByRole("tab", { name: "Export" }).click();
  const saved = async (/** @type {RegExp} */ name) => readFileSync(await download(page, name), "latin1");
  assert.equal(await saved(/^CNF/), unica("encode", "samples/variants/killer.json"));
  assert.match(await saved(/^Picture/), /^<svg[^]*class="cage"/);
  assert.match(await saved(/^Sheet/), /^%PDF/);
  assert.match(await saved(/^Certificate/), /^PK[^]*certificate\/proof\.drat/);
});

scenario("a puzzle of another shape is generated", async (page) => {
  await page.goto("/");
  await verdict(page, "inconsistent");
  await press(page, "New…");
  await page.locator("#create-shape").selectOption("6×6");
  await page.locator("#create-rule").selectOption("jigsaw");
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
    await loadSample(page, "Samurai");
    await see(page, "#caption", "samurai");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  PHONE,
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

scenario("a puzzle of the chosen difficulty is generated", async (page) => {
  await page.goto(`/#grid=${EASY}`);
  await press(page, "New…");
  await page.getByLabel("Difficulty").selectOption("hard");
  await press(page, "Generate");
  await see(page, "#verdict", "and is hard.");
});

scenario("a new puzzle as on the board has new clues in place of the old", async (page) => {
  const killer = sample("killer");
  await page.goto(addressOf(killer));
  await verdict(page, "unique");
  const before = await exported(page);
  for (const rule of ["killer", "none"]) {
    await press(page, "New…");
    await page.locator("#create-shape").selectOption("As on the board");
    await page.locator("#create-rule").selectOption(rule);
    await press(page, "Generate");
    await page.locator("#create-dialog").waitFor({ state: "hidden" });
    await verdict(page, "unique");
    const { rules } = await exported(page);
    const caged = rules.flatMap((/** @type {{cells: string[]}} */ { cells }) => cells);
    assert.equal(caged.length, rule === "killer" ? 81 : 0);
    assert.notDeepEqual(rules, before.rules);
  }
});

scenario("Clear leaves no pencil marks, rules or regions for the next grid to contradict", async (page) => {
  for (const name of ["candidates", "anti-knight", "jigsaw"]) {
    await page.goto(addressOf(sample(name)));
    await verdict(page, "unique");
    await press(page, "Clear");
    await see(page, "#caption", /3x3 boxes, no givens. $/);
    await page.keyboard.type(EASY);
    await seeGivens(page, EASY);
    await verdict(page, "unique");
  }
});

scenario("a key after the last cell erases nothing, and says so", async (page) => {
  const full = `${EASY.slice(0, 80)}${unica("solve", EASY, "--columns", "solution").trim().at(-1)}`;
  await page.goto(`/#grid=${HARD}`);
  await press(page, "Clear");
  await see(page, "#caption", "no givens");
  await page.keyboard.type(`${full} 1`);
  await see(page, "#notice", "after the last cell");
  await seeGivens(page, full);
  await page.keyboard.press("Backspace");
  await seeGivens(page, EASY);
});

scenario("the parts of a diagnosis show while later ones are still being looked for", async (page) => {
  await page.goto(addressOf({ size: 25, box: [5, 5], givens: "1".padEnd(625, ".") }));
  await see(page, "#panel .waiting", "Looking for each cell's candidates");
  await see(page, "#verdict", /It has (at least|about|very roughly)/);
  await press(page, "Next solution");
  await see(page, ".pager", "Solution 1");

  // The core of this grid is quick to find, and the search for repairs takes far longer.
  const givens = ["23456789ABCDEFGHIJKLMNO..", ".".repeat(23) + "1."].join("").padEnd(625, ".");
  await page.goto(addressOf({ size: 25, box: [5, 5], givens }));
  await see(page, "#panel > div:has(.waiting)", "without guessing");
});

scenario(
  "a long reason is shown whole, and a killer's sums can be read, on a phone",
  async (page) => {
    await page.goto(addressOf({ ...sample("killer"), givens: "999".padEnd(81, ".") }));
    await verdict(page, "contradictory");
    const sum = page.locator("#grid text:is(.ink, .blamed)").first();
    const pixels = await sum.evaluate(
      (/** @type {SVGTextElement} */ text) =>
        Number(text.getAttribute("font-size")) * (text.getScreenCTM()?.a ?? 0),
    );
    assert(pixels >= 9.5, String(pixels));
    await page.locator("#verdict p").evaluate((text) => text.append(" And more words.".repeat(20)));
    const [text, banner] = [
      await page.locator("#verdict p").boundingBox(),
      await page.locator("#verdict").boundingBox(),
    ];
    assert(text && banner && text.height > 100 && text.y + text.height <= banner.y + banner.height);
  },
  PHONE,
);

for (const viewport of [
  { width: 280, height: 650 },
  { width: 320, height: 480 },
  { width: 640, height: 320 },
]) {
  scenario(
    `every view fits a screen of ${viewport.width} by ${viewport.height}`,
    async (page) => {
      await page.goto(`/#grid=${EASY}`);
      await verdict(page, "unique");
      for (const name of ["Workbench", "Audit", "Kino"]) {
        await page.getByRole("link", { name }).click();
        const edges = await page
          .locator("nav a, #tools button, #tabs button, #tiles, aside")
          .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().right));
        assert(Math.max(...edges) <= viewport.width, name);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
      }
      const tiles = await page.locator("#tiles").boundingBox();
      assert(tiles && tiles.y + tiles.height <= viewport.height && Math.abs(tiles.width - tiles.height) < 1);
    },
    { viewport },
  );
}
