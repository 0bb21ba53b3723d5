// The sixfold binary and a headless browser, as the tests drive them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as rest } from "node:timers/promises";
import playwright from "playwright-core";

/** @typedef {import("node:test").TestContext} TestContext */

/** Only a hang takes this long, even on a loaded machine. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** A number here holds requests back at random, to find tests that count on the order of replies. */
const LAG_SEED = Number(process.env.LAG_SEED ?? 0);

/** @param {string} name */
function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set; run scripts/test page`);
}

const executablePath = setting("BROWSER");
const isFirefox = basename(executablePath).includes("firefox");
const downloads = mkdtempSync(join(tmpdir(), "sixfold-downloads-"));

// Debian's Firefox is driven by WebDriver BiDi. Playwright 1.56 asks more of that than ESR 140 has.
const launch = () =>
  isFirefox
    ? playwright._bidiFirefox.launch({
        executablePath,
        firefoxUserPrefs: {
          "browser.download.dir": downloads,
          "browser.download.folderList": 2,
          "browser.download.alwaysOpenPanel": false,
        },
        timeout: PATIENCE_MS,
      })
    : playwright.chromium.launch({
        executablePath,
        args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
        downloadsPath: downloads,
        timeout: PATIENCE_MS,
      });
/** @type {ReturnType<typeof launch> | undefined} */
let browser;
after(async () => {
  await (await browser)?.close();
  rmSync(downloads, { recursive: true, force: true });
});

/** Waits until the page has downloaded a whole SGF file, and takes its text. */
export async function downloaded() {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await rest(50)) {
    const names = readdirSync(downloads);
    if (names.length !== 1 || /\.(part|crdownload)$/.test(names[0])) continue;
    const text = readFileSync(join(downloads, names[0]), "utf8");
    if (!text.endsWith(")\n")) continue;
    rmSync(join(downloads, names[0]));
    return text;
  }
  assert.fail("nothing was downloaded");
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
 * Playwright reads a page by `eval`, which in Firefox falls under the page's own security policy.
 * So there the tests load the page with `eval` allowed. Chromium has the policy as it is.
 * @param {import("playwright-core").Page} page
 * @param {URL} url
 */
async function allowEval(page, url) {
  if (url.protocol === "file:") {
    const report = readFileSync(url, "utf8");
    return writeFileSync(url, report.replace("script-src ", "script-src 'unsafe-eval' "));
  }
  await page.route(`${url.origin}/`, async (route) => {
    const response = await fetch(url);
    const headers = Object.fromEntries(response.headers);
    headers["content-security-policy"] += "; script-src 'self' 'unsafe-eval'";
    await route.fulfill({ headers, body: await response.text() });
  });
}

/**
 * Runs in the page, and delays half of its requests by up to half a second.
 * @param {number} state
 */
function lagRequests(state) {
  const { fetch } = globalThis;
  globalThis.fetch = async (...request) => {
    state = (state * 48_271) % 2_147_483_647;
    await new Promise((resume) => setTimeout(resume, (state % 1000) - 500));
    return fetch(...request);
  };
}

/**
 * Opens a page. The test fails if the page throws, or asks for anything from elsewhere.
 * @param {TestContext} test
 * @param {string} url
 * @param {import("playwright-core").BrowserContext} [profile] To open another tab of a browser.
 */
export async function visit(test, url, profile) {
  const context = profile ?? (await (await (browser ??= launch())).newContext());
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(url.split("#")[0])) faults.push(request.url());
  });
  test.after(async () => {
    if (!profile) await context.close();
    assert.deepEqual(faults, []);
  });
  if (isFirefox) await allowEval(page, new URL(url));
  if (LAG_SEED) await page.addInitScript(lagRequests, LAG_SEED);
  await page.goto(url);
  return page;
}
