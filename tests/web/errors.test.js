import assert from "node:assert/strict";
import { press, scenario, see, withoutServer } from "./harness.js";
import { EASY, loadSample, openTab, seeGivens, verdict } from "./workbench.js";

scenario(
  "a grid is edited while the server is stopped, and gets its verdict when that is back",
  async (page) => {
    await page.goto(`/#grid=${EASY}`);
    await verdict(page, "unique");
    await withoutServer(async () => {
      await page.keyboard.type("5");
      await see(page, "#verdict[data-status=failed]", "does not answer");
      await seeGivens(page, `5${EASY.slice(1)}`);
    });
    await verdict(page, "contradictory");
    await see(page, "#panel", "Repairs");
  },
);

scenario("a tab and a sample that found no server come by themselves when it is back", async (page) => {
  await page.goto(`/#grid=${EASY}`);
  await verdict(page, "unique");
  await withoutServer(async () => {
    await openTab(page, "Explanation");
    await see(page, "#panel .failure", "does not answer");
  });
  await see(page, ".pager", "Step 1 of");
  await withoutServer(async () => {
    await loadSample(page, "Samurai");
    await see(page, "#notice", "does not answer");
  });
  await see(page, "#caption", "samurai");
  await page.locator("#notice span").waitFor({ state: "detached" });
});

scenario(
  "a rule that found no server keeps its cells, and its failure goes when that is back",
  async (page) => {
    await page.goto(`/#grid=${EASY}`);
    await press(page, "Add a rule…");
    await press(page, "Odd mark");
    await page.locator("#r1c1").click();
    await withoutServer(async () => {
      await press(page, "Add");
      await see(page, "#tool .failure", "does not answer");
    });
    await page.locator("#tool .failure").waitFor({ state: "detached" });
    await press(page, "Add");
    await see(page, "#rules-summary", "1 rule");
  },
);

scenario("a new puzzle that is cancelled leaves the grid", async (page) => {
  await page.goto(`/#grid=${EASY}`);
  await verdict(page, "unique");
  await press(page, "New…");
  await page.locator("#create-shape").selectOption("25×25");
  const question = page.waitForRequest((request) => request.postData()?.includes("generate") ?? false);
  await press(page, "Generate");
  const asked = await question;
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request === asked),
    press(page, "Cancel"),
  ]);
  await seeGivens(page, EASY);
  assert.equal(await page.locator("#notice span").count(), 0);
});

scenario("a link that holds no grid says so, and leaves a board to work on", async (page) => {
  await page.goto("/#grid=123");
  await page.locator("#open-result .failure").waitFor();
  await press(page, "Cancel");
  await verdict(page, "inconsistent");
});
