// The sixfold binary and a headless Chromium, as the tests drive them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {import("node:test").TestContext} TestContext */

/** Only a hang takes this long, even on a loaded machine. */
const PATIENCE_MS = 120_000;

/** @param {string} name */
function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set; run scripts/test page`);
}

export function launch() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  return chromium.launch({ executablePath: setting("CHROMIUM"), args, timeout: PATIENCE_MS });
}

/**
 * Starts sixfold, which is stopped when the test ends.
 * @param {TestContext} test
 * @param {string[]} args
 */
export function sixfold(test, ...args) {
  const child = spawn(setting("SIXFOLD"), args, { stdio: ["pipe", "pipe", "ignore"] });
  test.after(() => child.kill("SIGKILL"));
  return child;
}

/**
 * @param {TestContext} test
 * @param {string[]} args
 */
export async function serve(test, ...args) {
  const server = sixfold(test, "serve", "--port", "0", "--seed", "1", "--scans", "5000", ...args);
  for await (const url of createInterface(server.stdout)) return { server, url };
  assert.fail("the server did not start");
}

/** @param {import("node:child_process").ChildProcess} child */
export async function succeeds(child) {
  assert.equal(child.exitCode ?? (await once(child, "exit"))[0], 0);
}

/** @param {TestContext} test */
export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "sixfold-page-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Opens a page. The test fails if the page throws, or asks for anything from elsewhere.
 * @param {TestContext} test
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 */
export async function visit(test, browser, url) {
  const page = await browser.newPage();
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(url.split("#")[0])) faults.push(request.url());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}
