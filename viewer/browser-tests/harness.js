// The sixfold binary and a headless Chromium, as the tests drive them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** @typedef {import("node:test").TestContext} TestContext */

/** Only a hang takes this long, even on a loaded machine. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** @param {string} name */
function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set; run scripts/test page`);
}

const browser = await chromium.launch({
  executablePath: setting("CHROMIUM"),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  timeout: PATIENCE_MS,
});
after(() => browser.close());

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

/** @param {ReturnType<typeof sixfold>} child */
async function firstLine(child) {
  for await (const line of createInterface(child.stdout)) return line;
  assert.fail(`${child.spawnargs.join(" ")} did not start`);
}

/**
 * @param {TestContext} test
 * @param {string[]} args
 */
export async function serve(test, ...args) {
  if (!args.includes("--scans")) args.push("--scans", "2000");
  /** @param {string} port */
  const start = async (port) => {
    const child = sixfold(test, "serve", "--port", port, "--seed", "1", ...args);
    return { child, url: await firstLine(child) };
  };
  let running = await start("0");
  const { url } = running;
  return {
    url,
    stop: () => kill(running.child),
    restart: async () => void (running = await start(new URL(url).port)),
  };
}

/**
 * Puts a simulated board on a pseudo-terminal, and gives the port's name.
 * @param {TestContext} test
 */
export async function serialBoard(test) {
  const port = join(scratchFolder(test), "fpga");
  await firstLine(sixfold(test, "board", "twin,scans=500", "--link", port));
  return port;
}

/** @param {import("node:child_process").ChildProcess} child */
export async function kill(child) {
  child.kill("SIGKILL");
  await once(child, "exit");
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
 * @param {string} url
 */
export async function visit(test, url) {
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
