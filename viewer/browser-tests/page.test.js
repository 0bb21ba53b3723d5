import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch, scratchFolder, serve, sixfold, succeeds, visit } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

const MARKUP = "</script><script>throw 1</script>";

const browser = await launch();
after(() => browser.close());

/**
 * Waits until an element on show holds the text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
function sees(page, selector, hasText) {
  return page.locator(`${selector}:visible`, { hasText }).first().waitFor();
}

/** @param {Page} page */
function stones(page) {
  return page.locator(".stone:visible").count();
}

/**
 * @param {Page} page
 * @param {string[]} points
 */
async function click(page, ...points) {
  for (const point of points) await page.click(`[data-point=${point}]`);
}

/**
 * @param {Page} page
 * @param {string} name
 */
function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

test("a game is played to its end by clicking, then saved", async (t) => {
  const page = await visit(t, browser, (await serve(t, "random,name=<script>")).url);
  await sees(page, ".status", "lay one stone");
  await click(page, "a1");
  await sees(page, ".status", /^<script> played .* lay two stones/);
  await click(page, "a1");
  await sees(page, ".problem", "a1 is already taken");
  for (const turn of ["b1 c1", "d1 e1"]) {
    const [first, second] = turn.split(" ");
    await click(page, first, second);
    await page.waitForSelector(`.stone[data-at=${second}]`);
    await sees(page, ".status", "lay two stones");
  }
  await click(page, "f1");
  await sees(page, ".status", "You win.");
  assert.equal(await stones(page), 12);
  assert.equal(await page.locator(".winning").count(), 1);

  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  assert.match(readFileSync(await download.path(), "utf8"), /PW\[<script>\].*;B\[FA\]\)/);
});

test("Hex is played by keyboard, and a turn is taken back", async (t) => {
  const { url } = await serve(t, "--game", "hex", "--size", "5", "random");
  const page = await visit(t, browser, url);
  await sees(page, ".status", "join top and bottom");
  await page.focus("[role=application]");
  for (const key of ["ArrowUp", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await sees(page, ".status", "random played");
  assert.equal(await page.getAttribute(".stone.dark", "data-at"), "b1");
  await press(page, "Take back");
  await sees(page, ".status", /^Your turn/);
  assert.equal(await stones(page), 0);
});

test("a record is opened and stepped through, with its graph and overlays", async (t) => {
  const page = await visit(t, browser, `${(await serve(t, "house")).url}#records`);
  const game = `(;PB[${MARKUP}];B[f6];W[a1a3];B[g6h6];W[s1s3];B[i6k12];W[a17a19];B[j6k6])`;
  const buffer = Buffer.from(`${game}\nj10 j10a1\n`);
  await page.setInputFiles("[type=file]", { name: "a.sgf", mimeType: "text/plain", buffer });
  await sees(page, ".place", "Turn 7 of 7");
  await sees(page, ".name", MARKUP);
  await sees(page, ".problem", "game 2, turn 2: j10 is already taken");
  assert.equal(await stones(page), 13);

  await page.keyboard.press("ArrowLeft");
  await sees(page, ".verdict", "Proven: dark wins within 1 turn");
  assert.equal(await stones(page), 11);
  assert.equal(await page.locator(".foreseen.dark").count(), 2);
  await page.waitForSelector(".threat.dark", { state: "attached" });
  assert.equal(await page.locator(".threat").count(), 3);
  await page.locator("label:visible", { hasText: "Heat map" }).click();
  await page.waitForSelector(".heat");
  await page.waitForSelector(".graph .dark");
  await press(page, "Start");
  assert.equal(await stones(page), 0);
});

test("a live match is followed, and its report replays without a server", async (t) => {
  const out = scratchFolder(t);
  const page = await visit(t, browser, (await serve(t, "house", "--watch", out)).url);
  await sees(page, ".headline", "Waiting for a match");

  // The person's turns come from this test, which so sets the match's pace.
  const terms = ["--openings", "empty", "--time", "none", "--seed", "1", "--out", out];
  const match = sixfold(t, "match", `human,name=${MARKUP}`, "house", ...terms);
  await sees(page, ".state", "Live");
  await sees(page, ".to-move", MARKUP);
  await sees(page, ".clock", "total 0.00 s");
  match.stdin.write("a1\n");
  await sees(page, ".result", "match 1, game 1 · turn 3");
  assert.equal(await stones(page), 3);
  match.stdin.end("resign\nresign\n");
  await succeeds(match);
  await sees(page, ".state", "Not running");
  await sees(page, "tr", /^house2000$/);

  const report = await visit(t, browser, pathToFileURL(join(out, "report.html")).href);
  await sees(report, "h1", `${MARKUP} v house`);
  await report.click(".games button");
  await sees(report, ".result", `${MARKUP} forfeited: resigned`);
  assert.equal(await stones(report), 3);
  await press(report, "Back");
  assert.equal(await stones(report), 1);
});

test("a tournament's report has its league, its bracket and every game", async (t) => {
  const folder = scratchFolder(t);
  const entries = ["house", "beginner", "random", "random"].map(
    (player, n) => `[[entry]]\nname = "<b>${n}"\nplayer = "${player}"\n`,
  );
  const file = join(folder, "cup.toml");
  writeFileSync(file, `verification = false\ntime = "none"\n${entries.join("")}`);
  await succeeds(sixfold(t, "tournament", file, "--seed", "1", "--out", folder));

  const report = await visit(t, browser, pathToFileURL(join(folder, "report.html")).href);
  await sees(report, ".headline", "Gold: <b>0");
  assert.equal(await report.locator("tbody tr").count(), 4);
  const winners = await report.locator(".through span").allTextContents();
  assert.deepEqual(winners, ["<b>0", "<b>1", "<b>0"]);
  assert.equal(await report.locator(".games button").count(), 18);
});

test("the page works while a player thinks, and says when it or the server has gone", async (t) => {
  // An engine that thinks until a file appears, and then dies.
  const folder = scratchFolder(t);
  const script = `while read -r word _; do case $word in
    name*) echo name slow;;
    next|move) while [ -e engine.sh ] && [ ! -e end ]; do sleep 0.1; done; exit;;
  esac; done`;
  writeFileSync(join(folder, "engine.sh"), script);
  const { server, url } = await serve(t, `engine:sh engine.sh,dir=${folder},name=slow`);
  const page = await visit(t, browser, url);
  await sees(page, ".status", "lay one stone");
  await click(page, "j10");
  await sees(page, ".status", "slow is thinking");
  await page.locator("label:visible", { hasText: "Heat map" }).click();
  await page.waitForSelector(".heat");

  writeFileSync(join(folder, "end"), "");
  await sees(page, ".problem", "slow gave no turn");
  await sees(page, "button", "Ask again");
  server.kill();
  await sees(page, ".gone", "The server has gone");
});
