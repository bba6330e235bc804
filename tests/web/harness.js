// A server and a browser for the tests of one file, and a fresh page for each test.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

const BINARY = process.env.UNICA ?? fileURLToPath(new URL("../../target/debug/unica", import.meta.url));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
});
const server = await serve(0);
after(async () => {
  await server.stop();
  await browser.close();
});
const { address } = server;

/** @param {number} port */
async function serve(port) {
  const options = ["serve", "--port", String(port), "--quiet"];
  const child = spawn(BINARY, options, { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  process.on("exit", () => child.kill());
  const address = await Promise.race([
    once(createInterface({ input: child.stdout }), "line").then(([line]) => String(line)),
    exit.then(() => ""),
  ]);
  assert(address, "the server did not start");
  const stop = async () => {
    child.kill();
    await exit;
  };
  return { address, stop };
}

/**
 * Stops the server, runs the body, and starts the server again at its address.
 * @param {() => Promise<void>} body
 */
export async function withoutServer(body) {
  await server.stop();
  try {
    await body();
  } finally {
    Object.assign(server, await serve(Number(new URL(address).port)));
  }
}

/**
 * A test that also fails if the page throws, breaks its content policy, or asks anyone but the server.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
export function scenario(name, body, options = {}) {
  test(name, async (running) => {
    const context = await browser.newContext({ baseURL: address, ...options });
    running.after(() => context.close());
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
    await body(page);
    assert.deepEqual(faults, []);
  });
}

/**
 * What the command line says.
 * @param {string[]} args
 */
export function unica(...args) {
  return execFileSync(BINARY, [...args, "--quiet"], { encoding: "utf8" });
}

/**
 * Waits for an element with this text in it.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export function see(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/**
 * The path of the file that a button saves.
 * @param {Page} page
 * @param {string | RegExp} name
 */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return file.path();
}

/** It would add an image to the page, if it were taken for HTML. */
export const MARKUP = "<img src=x id=planted>";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
