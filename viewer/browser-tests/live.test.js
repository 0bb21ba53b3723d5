import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { kill, scratchFolder, serve, sixfold, succeeds, visit } from "./harness.js";
import { MARKUP, assertInWindow, press, sees, stones } from "./user.js";

/**
 * A match in which the person's turns come from the test, which so sets its pace.
 * @param {import("node:test").TestContext} t
 * @param {string} out
 */
function pacedMatch(t, out) {
  const terms = ["--openings", "empty", "--time", "none", "--seed", "1", "--pairs", "2"];
  return sixfold(t, "match", `human,name=${MARKUP}`, "house", ...terms, "--out", out);
}

/**
 * Runs a tournament to its end.
 * @param {import("node:test").TestContext} t
 * @param {string[]} players
 * @param {string} name Each entry's, before its number.
 */
async function tournament(t, players, name = "<b>") {
  const folder = scratchFolder(t);
  const entries = players.map(
    (player, n) => `[[entry]]\nname = "${name}${n}"\nplayer = "${player}"\n`,
  );
  const [file, out] = [join(folder, "cup.toml"), join(folder, "cup")];
  writeFileSync(file, `verification = false\ntime = "none"\n${entries.join("")}`);
  await succeeds(sixfold(t, "tournament", file, "--seed", "1", "--out", out));
  return out;
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string} out
 */
function visitReport(t, out) {
  return visit(t, pathToFileURL(join(out, "report.html")).href);
}

test("a match is followed as it is stopped, resumed and finished", async (t) => {
  const out = join(scratchFolder(t), "not-yet");
  const page = await visit(t, (await serve(t, "house", "--watch", out)).url);
  await sees(page, ".headline", /^Waiting for a match or tournament that has --out \S+not-yet$/);

  const stopped = pacedMatch(t, out);
  await sees(page, ".state", "Live");
  await sees(page, ".to-move", MARKUP);
  await sees(page, ".clock", "total 0.00 s");
  stopped.stdin.write("a1\n");
  await sees(page, ".result", "match 1, game 1 · turn 3");
  assert.equal(await stones(page), 3);
  stopped.stdin.write("resign\n");
  await press(page, "Games");
  await page.getByRole("searchbox").fill("match 1");
  await page.focus(".games button");
  stopped.stdin.write("resign\nresign\n");
  await sees(page, "tr", /^house[23]000$/);
  await sees(page, ".games button", "match 1, game 2");
  await sees(page, ".games button:focus", "match 1, game 1");
  assert.equal(await page.locator(".games:visible button").count(), 2);
  await press(page, "Close");

  await kill(stopped);
  await sees(page, ".state", "Stopped before its end");
  const resumed = pacedMatch(t, out);
  resumed.stdin.end("resign\n".repeat(2));
  await succeeds(resumed);
  await sees(page, ".state", "Finished");
  await sees(page, "tr", /^house4000$/);

  const report = await visitReport(t, out);
  await sees(report, "h1", `${MARKUP} v house`);
  await report.click(".games button");
  await sees(report, ".result", `${MARKUP} forfeited: resigned`);
  assert.equal(await stones(report), 3);
  await press(report, "Back");
  assert.equal(await stones(report), 1);
});

test("a tournament's report has its league, its bracket and every game", async (t) => {
  const out = await tournament(t, ["house", "beginner", "random", "random"]);
  const report = await visitReport(t, out);
  await sees(report, ".headline", "Gold: <b>0");
  assert.equal(await report.locator("tbody tr").count(), 4);
  const winners = await report.locator(".through span").allTextContents();
  assert.deepEqual(winners, ["<b>0", "<b>1", "<b>0"]);
  assert.equal(await report.locator(".games button").count(), 18);
});

test("a projector shows all of a tournament's standings, and one winner", async (t) => {
  const out = await tournament(t, Array(12).fill("beginner"), "Universität Paderborn ");
  const page = await visit(t, (await serve(t, "house", "--watch", out)).url);
  await page.setViewportSize({ width: 1920, height: 1080 });
  await sees(page, ".state", "Finished");
  await sees(page, ".badge", "Won this game");
  const winner = await page.locator(".player:has(.badge) .name").innerText();
  assert.equal(await page.locator(".headline").innerText(), `Gold: ${winner}`);
  assert.equal(await page.locator("tbody tr").count(), 12);
  await assertInWindow(page, ":is(tr, .tie, .board)");

  await press(page, "Games");
  await page.getByRole("searchbox").fill("semi-finals");
  assert.equal(await page.locator(".games:visible button").count(), 4);
  await page.click(".games button");
  await sees(page, ".study .result", "semi-final");
});
