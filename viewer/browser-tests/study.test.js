import assert from "node:assert/strict";
import { test } from "node:test";

import * as user from "./user.js";

const { lay, menu, paste, pointsOf, press, pressAndAnswer, sees, stones, studyBoard, toggle } =
  user;

/** Dark lets a win go at turn 5, and light does not block at turn 6. */
const GAME = "j10 i9k9 k10l10 i8k8 m10n10 h7l7 o10";

test("variations are tried, commented on, walked, saved and opened again", async (t) => {
  const page = await studyBoard(t);
  await paste(page, GAME);
  await sees(page, ".place", "Turn 7 of 7");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await lay(page, "i10", "o10");
  await sees(page, ".place", "Variation, turn 6 of 6");
  await page.getByLabel("Comment").fill(`Blocks] ${user.MARKUP}`);
  await page.keyboard.press("ArrowLeft");
  await sees(page, ".place", "Variation, turn 6 of 6");

  await page.click(".tree >> text=i9 k9");
  await sees(page, ".place", /^Turn 2 of/);
  await page.click(".variation .commented");

  await page.reload();
  await sees(page, ".place", "Variation, turn 6 of 6");
  await page.keyboard.press("ArrowUp");
  await sees(page, ".place", /^Turn 6 of 7/);
  await press(page, "New…");
  await pressAndAnswer(page, "Begin", "dismiss");
  await press(page, "Close");
  const saved = await user.save(page);
  assert.match(saved, /\(;W\[HG\];W\[LG\];B\[OJ\]\)\n\(;W\[IJ\];W\[OJ\]C\[Blocks\\\] </);

  const other = await studyBoard(t);
  await paste(other, saved);
  await other.click(".variation .commented");
  assert.equal(await other.getByLabel("Comment").inputValue(), `Blocks] ${user.MARKUP}`);
  await press(other, "Make main line");
  await sees(other, ".place", /^Turn 6 of 6/);
  await other.keyboard.press("ArrowDown");
  await sees(other, ".tree button:focus", "h7 l7");
  await other.keyboard.press("ArrowUp");
  await pressAndAnswer(other, "Delete", "accept");
  await sees(other, ".place", /^Turn 5 of 7/);
});

test("candidates deepen on the board and in a list, and follow a first stone", async (t) => {
  const page = await studyBoard(t);
  await lay(page, "j10", "i9", "k9");
  await sees(page, ".verdict", /^Dark's chances after [\d,]+ scans\.$/);
  await sees(page, ".source", /^By the twin/);
  const rows = page.locator(".candidates button:visible");
  const turns = () => rows.locator("b").allTextContents();
  assert.equal(new Set(await turns()).size, 5);
  const cells = await rows.first().locator("span").allTextContents();
  assert.match(cells.join("|"), /^A\|\d+%\|[1-9][\d.K]*\|[<\d.]+%\|[a-s]\d+ [a-s]\d+/);
  const best = (await turns())[0].split(" ");
  assert.deepEqual(await pointsOf(page, ".candidate.rank-0 circle"), best.toSorted());

  await lay(page, "a1");
  await sees(page, ".candidates b", /^a1 /);
  await sees(page, ".verdict", /after [\d,]+ scans\.$/);
  assert.deepEqual(new Set((await turns()).map((turn) => turn.split(" ")[0])), new Set(["a1"]));
  const [, second] = (await turns())[0].split(" ");
  await rows.first().click();
  await page.waitForSelector(`.stone.dark[data-at=${second}]`);
  await page.click("summary:visible >> text=Legend");
  await sees(page, ".legend p", "blue for dark, green for light");
});

test("the threats and the best line take in the first stone of a turn", async (t) => {
  const page = await studyBoard(t);
  await toggle(page, "Best line");
  await paste(page, "j10 a1s1 k10j11 a19s19 k11i9 a10s10");
  await sees(page, ".verdict", "Proven: dark wins");
  assert.equal(await page.locator(".threat").count(), 0);
  await lay(page, "l12");
  await page.waitForSelector(".threat.dark", { state: "attached" });
  await sees(page, ".candidates b", /^l12 /);
  await sees(page, ".verdict", "Proven: dark wins");
  const numbers = (/** @type {string} */ colour) =>
    page.locator(`.foreseen.${colour} text`).allTextContents();
  assert.deepEqual((await numbers("dark")).slice(0, 2), ["1", "3"]);
  assert.deepEqual((await numbers("light")).slice(0, 2), ["2", "2"]);
});

test("a review names the turn that lost and the win that was missed", async (t) => {
  const page = await studyBoard(t, "--scans", "200000");
  await paste(page, GAME);
  await sees(page, ".remarks button", "Light was provably lost after turn 6");
  await page.click(".remarks >> text=Dark missed a win at turn 5");
  await sees(page, ".place", "Turn 4 of 7");
  await sees(page, ".verdict", "Proven: dark wins");
  await page.waitForSelector(".graph .dark");

  // A variation has a verdict of its own, which is never the game's, even after a reload.
  await lay(page, "i10", "j11");
  await sees(page, ".review-status", "This line has no review yet.");
  assert.equal(await page.locator(".remarks button").count(), 0);
  await press(page, "Review this line");
  await sees(page, ".remarks button", /^Light was provably lost after turn [24]/);
  for (const reloads of [false, true]) {
    await page.click(".variation button");
    if (reloads) await page.reload();
    await page.click(".tree >> text=k10 l10");
    await sees(page, ".place", "Turn 3 of 7");
    await sees(page, ".remarks button", "Light was provably lost after turn 6");
    await sees(page, ".tree .remarked", "h7 l7");
  }
});

test("the search goes on for as long as the user likes, and says whose it is", async (t) => {
  const page = await studyBoard(t, "--game", "hex", "--size", "11", "twin,profile=full");
  await sees(page, ".verdict", /scans\.$/);
  await sees(page, ".source", /^By the twin of the full 11×11 Hex design\./);
  assert.doesNotMatch(await page.innerText(".source:visible"), /no longer/);
  await press(page, "Go on");
  await sees(page, ".source", "This search is no longer the board's.");
  await toggle(page, "Best line");
  await press(page, "Stop");
  await sees(page, ".verdict", /scans\.$/);
  await sees(page, "button", "Go on");
});

test("a position is set up, searched, and played on against the engine", async (t) => {
  const page = await studyBoard(t);
  await press(page, "Set up");
  await menu(page, "Lay").selectOption("Light stones");
  await lay(page, "a1", "b1", "c1", "d1");
  await menu(page, "To move").selectOption("Light");
  await press(page, "Done");
  await sees(page, ".verdict", "Proven: light wins within 1 turn");
  assert.match(await user.save(page), /AW\[AA\]\[BA\]\[CA\]\[DA\]PL\[W\]/);

  await press(page, "Play on");
  await sees(page, ".status", "Your turn: lay two stones");
  await lay(page, "s19", "s17");
  await sees(page, ".status", "Hard played");
  assert.equal(await stones(page), 8);
});

test("a Hex puzzle opens at its question and is played out, and a game is swapped", async (t) => {
  const page = await studyBoard(t);
  await paste(page, "(;GM[11]SZ[3];AB[a3]AW[a1][b1]PL[W];W[c1])");
  await sees(page, ".verdict", "Proven: light wins within 1 turn");
  assert.deepEqual(await pointsOf(page, ".candidate circle"), ["c1"]);
  await press(page, "Play on");
  await sees(page, ".status", "Your turn: join left and right");
  await lay(page, "c1");
  await sees(page, ".status", "You win.");
  await page.getByRole("link", { name: "Study" }).click();

  await paste(page, "#5c1,a2c3");
  await sees(page, ".place", "Turn 2 of 2");
  await press(page, "Back");
  await press(page, "Swap");
  await sees(page, ".place", "Variation, turn 2");
  assert.deepEqual(await pointsOf(page, ".stone.light"), ["b1"]);
  await press(page, "Delete");
  await sees(page, ".place", "Turn 1 of 2");
  assert.doesNotMatch(await user.save(page), /swap/i);

  await paste(page, "(;GM[11]SZ[5];W[a1];B[b2];W[c3])");
  await sees(page, ".place", "Turn 3 of 3");
});
