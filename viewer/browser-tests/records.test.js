import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { serve, visit } from "./harness.js";
import {
  MARKUP,
  assertInWindow,
  choose,
  lay,
  paste,
  pointsOf,
  press,
  save,
  sees,
  stones,
  studyBoard,
} from "./user.js";

const GAME = `(;PB[${MARKUP}];B[f6];W[a1a3];B[g6h6];W[s1s3];B[i6k12];W[a17a19];B[j6k6])`;

test("a file is opened, opened again, stepped through and kept over a reload", async (t) => {
  const page = await visit(t, `${(await serve(t, "house")).url}#study`);
  await press(page, "Open…");
  await choose(page, "a.html", "<!doctype html>\n<script>for (;;) {}</script>");
  await sees(page, ".problem", "a.html is a web page, not a record");
  await page.waitForSelector("dialog .thinking:empty", { state: "attached" });
  assert.equal(await page.inputValue("[type=file]"), "", "so the same file is a change");
  for (const [name, text, why] of [
    ["a.c", "int main(void) { for(;;); }", "a.c holds no game"],
    [
      "围棋 & go.sgf",
      "(;SZ[9];B[ee];W[cc])",
      "围棋 & go.sgf:1: game 1: it has no GM, and looks like Go",
    ],
  ]) {
    await choose(page, name, text);
    await sees(page, ".problem", why);
  }
  await choose(page, "hexgui.sgf", "(;AP[HexGui:0.9]FF[4]GM[11]SZ[5];W[c3];B[b2])");
  await sees(page, ".place", "of 2");
  await press(page, "Last turn");
  assert.deepEqual(await pointsOf(page, ".stone.light"), ["c3"]);
  await press(page, "Open…");
  await choose(page, "a.sgf", GAME);
  await sees(page, ".place", "Turn 7 of 7");
  await sees(page, ".name", MARKUP);

  await page.keyboard.press("Home");
  await sees(page, ".place", "Turn 0 of 7");
  await press(page, "Open…");
  await press(page, "Open");
  await sees(page, ".place", "Turn 7 of 7");
  await page.keyboard.press("ArrowLeft");
  await page.reload();
  await sees(page, ".verdict", "Proven: dark wins within 1 turn");
  assert.equal(await stones(page), 11);
  await page.waitForSelector(".threat", { state: "attached" });
  assert.equal(await page.locator(".threat").count(), 3);
});

test("on a phone, refusals and the list of games show, and a round can be found", async (t) => {
  const page = await visit(t, `${(await serve(t, "house")).url}#study`);
  await page.setViewportSize({ width: 360, height: 640 });
  const rounds = Array.from({ length: 25 }, (_, n) => `(;EV[Cup]RO[${n + 1}]PB[p${n}];B[j10])`);
  await paste(page, `${rounds.join("\n")}\nj10 j10a1`);
  await sees(page, ".problem", "game 26, turn 2: j10 is already taken");
  await assertInWindow(page, "dialog :is(.problem, .games)");
  await page.setViewportSize({ width: 740, height: 360 });
  await press(page, "Open");
  // A string would be evaluated at each poll, which the page's security policy forbids.
  const card = await page.waitForSelector("dialog[open] .card");
  await page.waitForFunction((card) => card.scrollTop > 0, card);
  await assertInWindow(page, "dialog :is(.problem, .games button:first-child)");

  const search = page.getByRole("searchbox");
  await search.fill("round ");
  for (const key of ["ArrowLeft", "Space", "2"]) await search.press(key);
  assert.equal(await search.inputValue(), "round 2 ");
  assert.equal(await page.locator(".games button").count(), 1);
  await page.click(".games button");
  await sees(page, ".result", "Cup, round 2");
  await sees(page, ".place", "Turn 1 of 1");
});

test("a file of many games is an opening explorer, over a reload and a restart", async (t) => {
  const server = await serve(t, "house");
  const page = await visit(t, `${server.url}#study`);
  const games = [
    ...Array(150).fill("light j10 j9k9 a1a2"),
    "dark j10 i9k9 j8h8",
    "light j10 k9k11 l10l12 b1b2",
    "light j10 k11i11",
  ];
  const rows = () => page.locator(".explorer button > *").allTextContents();
  await press(page, "Open…");
  await choose(page, "club.txt", games.join("\n"));
  await page.getByRole("searchbox").fill("152");
  const cells = await page.locator(".games button span").allTextContents();
  assert.deepEqual(cells, ["152", "", "Dark v Light", "4 turns", "light won"]);
  await page.click(".games button");
  await sees(page, ".place", "Turn 4 of 4");
  await page.click(".tree >> text=j10");
  await sees(page, ".explorer b", "k9 k11");
  await sees(page, "p", "club.txt: 153 games went on from here.");
  // The open game's own turn stands for its mirror images.
  assert.deepEqual(await rows(), ["i9 j9", "150", "98%", "100%", "k9 k11", "3", "2%", "67%"]);

  await page.reload();
  await press(page, "Games…");
  await assertInWindow(page, ".games [aria-current=true]");
  await sees(page, ".games [aria-current=true] .number", "152");
  await press(page, "Close");
  await sees(page, "p", "153 games went on");
  await server.stop();
  await server.restart();
  await lay(page, "i11");
  await sees(page, ".explorer b", /^i11 /);
  await page.locator(".explorer button").last().click();
  await sees(page, "p", "club.txt: 2 games went on from here.");
  assert.deepEqual(await pointsOf(page, ".stone.light"), ["i11", "i9"]);
});

test("what the first release kept in the browser opens whole", async (t) => {
  const page = await studyBoard(t);
  await sees(page, ".place", "Turn 0 of 0");
  const kept = readFileSync(new URL("fixtures/storage-1.json", import.meta.url), "utf8");
  await page.evaluate(`sessionStorage.clear(); localStorage.clear();
    for (const [key, value] of Object.entries(${kept})) localStorage[key] = JSON.stringify(value);`);
  await page.reload();
  await sees(page, ".place", "Variation, turn 2 of 2");
  assert.equal(await page.getByLabel("Comment").inputValue(), "Too far");
  assert.match(await save(page), /PB\[Ann\].*RE\[W\+Resign\];B\[JJ\]\n\(;W\[II\];W\[KI\]\)\n/);
  await press(page, "Games…");
  await page.click(".games >> text=Cy v Di");
  await sees(page, ".name", "Cy");
});
