// The ways in which work could be lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import { serve, visit } from "./harness.js";
import * as user from "./user.js";

const { lay, paste, pointsOf, press, pressAndAnswer, save, sees, studyBoard, target } = user;

const ROOT = "(;FF[4]CA[UTF-8]GM[511]SZ[19]PB[Ann]PW[Bob]";
const REST = "GC[one\ntwo]BR[3k]TM[600];B[JJ]LB[AA:x];W[II]WL[9];W[KI]N[last]";
const RESIGNED = `${ROOT}RE[W+R]${REST})\n`;

test("a game keeps its result and its properties, whatever is tried at its end", async (t) => {
  const page = await studyBoard(t);
  await paste(page, RESIGNED);
  await sees(page, ".place", "Turn 2 of 2");
  await press(page, "Set up");
  await press(page, "Done");
  await lay(page, "a1");
  await sees(page, ".place", "Variation, turn 3 of 3");
  await press(page, "Back");
  await sees(page, ".player:has(.badge)", "Bob");
  assert.equal(await save(page), RESIGNED);

  await lay(page, "a1", "b1");
  await sees(page, ".variation", "a1 b1");
  assert.equal(await save(page), `${ROOT}RE[W+R]${REST}\n(;)\n(;B[AA];B[BA]))\n`);
  await press(page, "Make main line");
  const promoted = await save(page);
  assert.equal(promoted, `${ROOT}${REST}\n(;B[AA];B[BA])\n(;RE[W+R]))\n`);

  await paste(page, promoted);
  await page.waitForSelector("dialog[open]", { state: "detached" });
  await page.click(".variation >> text=Light won by resignation");
  await press(page, "Make main line");
  assert.match(await save(page), /PW\[Bob\]RE\[W\+R\]/);
});

test("what is set up in mid-turn or after a swap is saved, and opens the same", async (t) => {
  const page = await studyBoard(t);
  for (const { record, tried, laid, played } of [
    { record: "j10 i9k9", tried: ["k10"], laid: [], played: ["a1", "b1", "c1"] },
    { record: "j10 i9k9", tried: ["k10"], laid: ["s1"], played: ["a1", "b1", "c1", "d1"] },
    { record: "(;GM[11]SZ[7];B[b3];W[swap-pieces])", tried: [], laid: ["e5"], played: ["a1"] },
  ]) {
    await paste(page, record);
    await sees(page, ".place", "Turn 2 of 2");
    await lay(page, ...tried);
    await press(page, "Set up");
    await sees(page, "button", "Done");
    await lay(page, ...laid);
    if (tried.length === 0) await user.menu(page, "To move").selectOption("Light");
    await press(page, "Done");
    await lay(page, ...played);
    const stones = () => Promise.all([".stone.dark", ".stone.light"].map((s) => pointsOf(page, s)));
    const [before, saved] = [await stones(), await save(page)];
    await paste(page, saved);
    await page.waitForSelector("dialog[open]", { state: "detached" });
    assert.deepEqual(await stones(), before, saved);
  }
});

test("a click that closely follows Set up sets up, and one that follows Done plays", async (t) => {
  const page = await studyBoard(t, "--game", "hex");
  await user.pressAndClick(page, "Set up", "a1");
  await page.waitForSelector(".stone[data-at=a1]");
  await user.pressAndClick(page, "Done", "b2");
  assert.match(await save(page), /AB\[a1\].*;B\[b2\]\)/);
});

test("stones that are being set up outlive a reload, and a deletion is undone", async (t) => {
  const page = await studyBoard(t);
  await paste(page, RESIGNED);
  await sees(page, ".place", "Turn 2 of 2");
  await page.getByLabel("Comment").fill("Worth keeping");
  await press(page, "Set up");
  await sees(page, "button", "Done");
  await lay(page, "a1");
  await page.reload();
  await sees(page, "button", "Done");
  assert.deepEqual(await pointsOf(page, ".stone.dark"), ["a1", "j10"]);
  await press(page, "Cancel");

  const question = await pressAndAnswer(page, "Delete", "accept");
  assert.equal(question, "Delete 1 turn, 1 comment, and the game's result?");
  await sees(page, ".place", "Turn 1 of 1");
  await page.keyboard.press("Control+z");
  assert.equal(await save(page), RESIGNED.replace(")", "C[Worth keeping])"));
  await press(page, "Redo");
  await sees(page, ".place", "Turn 1 of 1");
});

test("a second tab costs the first nothing, even once both are closed", async (t) => {
  const first = await studyBoard(t);
  const [url, profile] = [first.url(), first.context()];
  await lay(first, "j10");
  await first.getByLabel("Comment").fill("Of the first tab");

  const second = await visit(t, url, profile);
  await sees(second, ".place", "Turn 1 of 1");
  await press(second, "New…");
  await pressAndAnswer(second, "Begin", "accept");
  await lay(second, "a1");
  await sees(second, ".shelf", "Connect6, 1 turn");
  for (const page of [first, second]) await page.close();

  const third = await visit(t, url, profile);
  await third.waitForSelector(".stone[data-at=a1]");
  await press(third, "Take up");
  await third.waitForSelector(".stone[data-at=j10]");
  assert.equal(await third.getByLabel("Comment").inputValue(), "Of the first tab");
  await pressAndAnswer(third, "Discard", "accept");
  await third.waitForSelector(".shelf", { state: "hidden" });
});

for (const tab of ["play", "study"]) {
  test(`a turn that is clicked while the server is down is played whole: ${tab}`, async (t) => {
    const server = await serve(t, "random");
    const page = await visit(t, `${server.url}#${tab}`);
    if (tab === "play") await sees(page, ".status", "lay one stone");
    await lay(page, ...(tab === "play" ? ["j10"] : ["j10", "i9", "k9"]));
    if (tab === "play") await sees(page, ".status", "random played");
    const taken = await pointsOf(page, ".stone");
    const [one, two, three] = ["a1", "b1", "c1", "d1", "e1"].filter((at) => !taken.includes(at));

    await server.stop();
    await lay(page, one, two);
    await target(page, three).click();
    await server.restart();
    await page.waitForSelector(".problem:visible", { state: "detached" });
    await sees(page, ":is(.status, .place)", /lay two stones|Turn 3 of 3/);
    assert.deepEqual(await pointsOf(page, ".stone.dark"), [one, two, "j10"]);
  });
}

test("a new game in one tab leaves another tab's game in progress to come back to", async (t) => {
  const { url } = await serve(t, "random");
  const first = await visit(t, url);
  const second = await visit(t, url, first.context());
  await sees(second, ".status", "lay one stone");
  await lay(first, "a1");
  await sees(first, ".status", "lay two stones");
  await user.menu(second, "Side").selectOption({ index: 1 });
  await press(second, "Start");
  await sees(second, ".status", "lay two stones");

  const third = await visit(t, url, first.context());
  await third.waitForSelector(".stone[data-at=a1]");
});
