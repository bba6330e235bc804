import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { MARKUP, download, press, scenario, see, unica, withoutServer } from "./harness.js";
import { EASY, HARD, verdict } from "./workbench.js";

/** @import { Page } from "playwright-core" */

const SAMPLES = readFileSync("samples/puzzles.txt", "utf8");

/**
 * @param {Page} page
 * @param {string} name
 * @param {string | Buffer} content
 */
async function drop(page, name, content) {
  const file = { name, bytes: [...Buffer.from(content)] };
  const dataTransfer = await page.evaluateHandle(({ name, bytes }) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, file);
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

scenario("a file that is dropped on the workbench is audited, and its ids stay text", async (page) => {
  const grids = SAMPLES.match(/[.\d]{80,}/g) ?? [];
  const rows = [
    ...grids.map((grid, place) => `p${place},${grid}`),
    `${MARKUP},${grids[0]}`,
    `=1+1,${grids[1]}`,
  ];
  await page.goto("/");
  await drop(page, `${MARKUP}.csv.gz`, gzipSync(`id,puzzle\n${rows.join("\n")}\n`));
  await see(page, ".headline", "12 puzzles, 7 with a fault");
  await see(page, "#plots tr", /^unique7/);
  await see(page, "#plots tr", /^exact duplicates2/);
  assert(Number((await page.locator(".bar div").first().boundingBox())?.width) > 50);
  await see(page, "#offenders tr", MARKUP);
  assert.equal(await page.locator("#planted").count(), 0);

  const csv = readFileSync(await download(page, "Faults as CSV"), "utf8");
  assert.equal(csv.trim().split("\n").length, 1 + 7);
  assert(csv.includes(",'=1+1,"));
  assert.doesNotMatch(readFileSync(await download(page, "Report"), "utf8"), /<img/);

  await page.locator("#offenders tr", { hasText: "contradictory" }).getByRole("link").click();
  await see(page, "#verdict", "Contradictory");
});

scenario("the summary of a chosen file is that of `audit`", async (page) => {
  await page.goto("/#audit");
  await page.locator("#audit-file").setInputFiles("samples/shapes.txt");
  const ours = JSON.parse(readFileSync(await download(page, "JSON"), "utf8"));
  const theirs = JSON.parse(unica("audit", "samples/shapes.txt", "--format", "json"));
  assert.deepEqual({ ...ours, sources: [] }, { ...theirs, sources: [] });
});

/** @param {Page} page */
async function startLongAudit(page) {
  await page.goto("/#audit");
  const buffer = Buffer.concat(Array(10_000).fill(gzipSync(SAMPLES.repeat(200))));
  await page.locator("#audit-file").setInputFiles({ name: "long.gz", mimeType: "application/gzip", buffer });
  await see(page, ".progress", "Checking the puzzles");
}

scenario(
  "a long audit shows its progress, goes on during Kino, and says that it was cancelled",
  async (page) => {
    await startLongAudit(page);
    await page.getByRole("link", { name: "Kino" }).click();
    const share = await page.locator("progress").getAttribute("value");
    await page.locator(`progress:not([value="${share}"])`).waitFor({ state: "attached" });
    await page.goBack();
    await press(page, "Cancel");
    await see(page, "#audit-result", "The audit was cancelled");
    await press(page, "Start again");
    await see(page, ".progress", "Checking the puzzles");
    await page.reload();
    await see(page, "#audit-result", "Drop the file again");
  },
);

scenario("an audit that loses its server says so, and starts again when that is back", async (page) => {
  await startLongAudit(page);
  await withoutServer(() => see(page, "#audit-result .failure", "does not answer"));
  await see(page, ".progress", "Checking the puzzles");
});

scenario("a file without puzzles is neither clean nor faulty", async (page) => {
  await page.goto("/#audit");
  await drop(page, "scan.pdf", "%PDF-1.7");
  await see(page, "#audit-result .failure", "Cannot read scan.pdf: it is a PDF file");
  await drop(page, "sales.csv", "region,product,q1,q2\nNorth,Apples,120,130\nSouth,Pears,12,13\n");
  await see(page, "#audit-result .failure", /There is no puzzle in sales.csv. Line \d/);
  await drop(page, "empty.txt", "");
  await see(page, "#audit-result .failure", /^There is no puzzle in empty.txt.$/);
});

scenario("a folder that is dropped is called one", async (page) => {
  await page.goto("/#audit");
  const screen = await page.context().newCDPSession(page);
  const data = { items: [], files: [`${process.cwd()}/samples`], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await screen.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
  await see(page, "#notice", "That is a folder");
});

scenario("a reading option is named in the reports, and is not in force for the next file", async (page) => {
  await page.goto("/#audit");
  await drop(page, "first.txt", `${EASY}\n`);
  await page.locator("#audit summary").click();
  await page.locator("#audit [name=variant]").fill("diagonal");
  await page.keyboard.press("Tab");
  await see(page, ".headline", "1 with a fault (100.0%). Read with --variant diagonal.");
  assert.match(readFileSync(await download(page, "Report"), "utf8"), /Read with --variant diagonal/);
  assert.deepEqual(JSON.parse(readFileSync(await download(page, "JSON"), "utf8")).read_with, [
    "--variant diagonal",
  ]);
  await drop(page, "second.txt", `${EASY}\n${HARD}\n`);
  await see(page, ".headline", /2 puzzles, none with a fault.(?! Read)/);
  assert.equal(await page.locator("#audit [name=variant]").inputValue(), "");
});

scenario(
  "a wrong solution has its reason in the list and in the workbench, and equivalents are counted",
  async (page) => {
    await page.goto("/#audit");
    await page.locator("#audit-file").setInputFiles("samples/collection.csv");
    await see(page, "#plots tr", /^equivalents1/);
    const row = page.locator("#offenders tr", { hasText: "wrong-solution" });
    assert.match(String(await row.textContent()), /The claimed solution .*r\dc\d|The claimed solution has/);
    await row.getByRole("link").click();
    await see(page, "#verdict.flawed", /Unique, but its record is faulty.*the claimed solution/);
    await page.keyboard.type("11");
    await page.locator("#verdict:not(.flawed)").waitFor();
  },
);

scenario("the list of faults keeps its row through Back, Kino and a reload", async (page) => {
  await page.goto("/#audit");
  await drop(page, "many.txt", `${EASY.replace(".4", "..")}\n`.repeat(90));
  const row = page.locator("#offenders tr").nth(70);
  await row.getByRole("link").click();
  await verdict(page, "multiple");
  await page.goBack();
  await see(page, "#offenders [aria-current=true]", /^70/);
  const top = Number((await row.boundingBox())?.y);
  assert(top >= 0 && top < 720, String(top));
  await page.getByRole("link", { name: "Kino" }).click();
  await page.reload();
  await page.getByRole("link", { name: "Audit" }).click();
  await see(page, "#offenders [aria-current=true]", /^70/);
});
