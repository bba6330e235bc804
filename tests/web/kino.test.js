import assert from "node:assert/strict";
import { PHONE, press, scenario, see, unica } from "./harness.js";

/** @import { Locator, Page } from "playwright-core" */

const SHAPES = ["circle", "triangle", "square", "star"];

/**
 * Starts a game, and solves it from what the tiles say about themselves.
 * @param {Page} page
 * @param {string} variant
 * @param {number} givens
 * @returns the open cells with their answers
 */
async function start(page, variant, givens) {
  await page.goto("/kino");
  for (const name of [variant, String(givens)]) await page.getByRole("radio", { name, exact: true }).check();
  await press(page, "Start");
  await see(page, "#message", `${16 - givens} cells to confirm`);
  const tiles = page.locator("#tiles button");
  const labels = await tiles.evaluateAll((all) => all.map((tile) => tile.ariaLabel ?? ""));
  const grid = labels.map((label) => SHAPES.findIndex((shape) => label.includes(shape)) + 1 || ".").join("");
  const { status, solution } = JSON.parse(unica("check", grid, "--format", "jsonl"));
  assert.equal(status, "unique");
  const [first, ...rest] = [...grid].flatMap((given, place) =>
    given === "." ? [{ tile: tiles.nth(place), place, answer: Number(solution[place]) }] : [],
  );
  assert(first);
  return { first, rest, all: [first, ...rest] };
}

/**
 * @param {Locator} tile
 * @param {number} clicks
 */
async function clickAndConfirm(tile, clicks) {
  if (clicks > 0) await tile.click({ clickCount: clicks });
  await tile.click({ button: "right" });
}

scenario("variant A is won with the mouse, and the time is kept", async (page) => {
  const { all } = await start(page, "A", 6);
  for (const { tile, answer } of all) await clickAndConfirm(tile, answer);
  await see(page, "#message", "You won, in your best time");
  const time = await page.locator("#clock").textContent();
  assert.notEqual(time, "0.0");
  await page.reload();
  assert.deepEqual(await page.locator("#times li").allTextContents(), [time]);
  await page.getByRole("radio", { name: "B", exact: true }).check();
  assert.equal(await page.locator("#times li").count(), 0);
});

scenario("variant A is lost by one wrong confirmation", async (page) => {
  const { first, rest } = await start(page, "A", 4);
  await clickAndConfirm(first.tile, 5);
  assert.match(String(await first.tile.getAttribute("aria-label")), /empty, open/);
  await clickAndConfirm(first.tile, (first.answer % 4) + 1);
  await see(page, "#message", "You lost");
  for (const { tile, answer } of rest.slice(0, 1)) await clickAndConfirm(tile, answer);
  assert.equal(await first.tile.getAttribute("data-state"), "wrong");
  assert.equal(await page.locator("[data-state=confirmed], #times li").count(), 0);
});

scenario(
  "variant B allows a wrong confirmation, releases every cell on unlocking, and is won",
  async (page) => {
    const { first, rest } = await start(page, "B", 5);
    const wrong = (first.answer % 4) + 1;
    await clickAndConfirm(first.tile, wrong);
    for (const { tile, answer } of rest) await clickAndConfirm(tile, answer);
    await first.tile.click();
    await see(page, "#message", "Something is wrong");
    await first.tile.click({ button: "right" });
    await see(page, "#message", "11 cells to confirm");
    await clickAndConfirm(first.tile, (first.answer - wrong + 5) % 5);
    for (const { tile } of rest) await clickAndConfirm(tile, 0);
    await see(page, "#message", "You won");
  },
);

scenario("it is won by keyboard, with digits", async (page) => {
  const { first, all } = await start(page, "A", 6);
  await page.getByRole("radio", { name: "Digits" }).check();
  await first.tile.focus();
  await page.keyboard.press("Space");
  assert.equal(await first.tile.textContent(), "1");
  let at = first.place;
  for (const { place, answer } of all) {
    while (at < place) {
      await page.keyboard.press("ArrowRight");
      if (++at % 4 === 0) await page.keyboard.press("ArrowDown");
    }
    await page.keyboard.type(`${answer}\n`);
  }
  await see(page, "#message", "You won");
});

scenario(
  "it is won by touch, holding a tile or with the button",
  async (page) => {
    const { first, rest } = await start(page, "A", 6);
    for (let taps = 0; taps < first.answer; taps++) await first.tile.tap();
    const [box, screen] = [await first.tile.boundingBox(), await page.context().newCDPSession(page)];
    assert(box);
    const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await see(page, "#message", "9 cells to confirm");
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    for (const { tile, answer } of rest) {
      for (let taps = 0; taps < answer; taps++) await tile.tap();
      await page.getByRole("button", { name: "Confirm", exact: true }).tap();
    }
    await see(page, "#message", "You won");
  },
  PHONE,
);

scenario(
  "a slow tap changes the symbol, and confirms nothing",
  async (page) => {
    await page.clock.install();
    const { first } = await start(page, "A", 6);
    await first.tile.tap();
    const [box, screen] = [await first.tile.boundingBox(), await page.context().newCDPSession(page)];
    assert(box);
    await page.clock.pauseAt(Date.now() + 60_000);
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x: box.x + 20, y: box.y + 20 }],
    });
    await page.clock.runFor(600);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.match(String(await first.tile.getAttribute("aria-label")), /triangle, open/);
  },
  PHONE,
);

scenario("the settings, their rule and the game outlast a reload and Back", async (page) => {
  const { first } = await start(page, "B", 5);
  await clickAndConfirm(first.tile, first.answer);
  const leave = async () => {
    await page.goto("/icon.svg");
    await page.goBack();
  };
  for (const interrupt of [() => page.reload(), leave]) {
    await interrupt();
    await see(page, "#message", "10 cells to confirm");
    await see(page, "#variant-rule", "unlocking one cell");
    for (const name of ["B", "5"]) assert(await page.getByRole("radio", { name, exact: true }).isChecked());
  }
});
