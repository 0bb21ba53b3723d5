// What a person sees and does on the page.

import assert from "node:assert/strict";

import { downloaded, serve, visit } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

/** A name that must stay text. */
export const MARKUP = "</script><script>throw 1</script>";

/**
 * @param {import("node:test").TestContext} test
 * @param {string[]} args
 */
export async function studyBoard(test, ...args) {
  return visit(test, `${(await serve(test, ...args)).url}#study`);
}

/**
 * Waits until an element on show holds the text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export function sees(page, selector, hasText) {
  return page.locator(`${selector}:visible`, { hasText }).first().waitFor();
}

/**
 * The points that bear a mark or a stone, in alphabetical order.
 * @param {Page} page
 * @param {string} selector
 */
export function pointsOf(page, selector) {
  return page
    .locator(`.board:visible ${selector}`)
    .evaluateAll((marks) => marks.map((mark) => mark.getAttribute("data-at")).sort());
}

/** @param {Page} page */
export async function stones(page) {
  return (await pointsOf(page, ".stone")).length;
}

/**
 * Clicks each point, and waits for its stone.
 * @param {Page} page
 * @param {string[]} points
 */
export async function lay(page, ...points) {
  for (const point of points) {
    await target(page, point).click();
    await page.waitForSelector(`.stone[data-at=${point}]:visible`);
  }
}

/**
 * @param {Page} page
 * @param {string} point
 */
export function target(page, point) {
  return page.locator(`[data-point=${point}]:visible`);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/**
 * Presses a button and clicks a point, before the server can have answered either.
 * @param {Page} page
 * @param {string} name
 * @param {string} point
 */
export async function pressAndClick(page, name, point) {
  const button = await page.getByRole("button", { name, exact: true }).elementHandle();
  await target(page, point).evaluate((place, button) => {
    for (const element of [button, place]) {
      element?.dispatchEvent(new globalThis.MouseEvent("click", { bubbles: true }));
    }
  }, button);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function menu(page, name) {
  return page.getByRole("combobox", { name, exact: true });
}

/**
 * Switches an overlay on or off.
 * @param {Page} page
 * @param {string} name
 */
export function toggle(page, name) {
  return page.getByRole("checkbox", { name }).click();
}

/**
 * Presses a button that must ask first, and answers. Gives the question.
 * @param {Page} page
 * @param {string} name
 * @param {"accept" | "dismiss"} answer
 */
export async function pressAndAnswer(page, name, answer) {
  const answered = page.waitForEvent("dialog").then(async (question) => {
    await question[answer]();
    return question.message();
  });
  return (await Promise.all([answered, press(page, name)]))[0];
}

/**
 * Presses Save, and gives the file's text.
 * @param {Page} page
 */
export async function save(page) {
  await press(page, "Save");
  return downloaded();
}

/**
 * Pastes a record into the study board.
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await press(page, "Open…");
  // Firefox's driver would fill it in key by key.
  await page.getByLabel("Record text").evaluate((box, value) => {
    Object.assign(box, { value }).dispatchEvent(new Event("input"));
  }, text);
  await press(page, "Open");
}

/**
 * Gives the study board a file, as its chooser would.
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
export function choose(page, name, text) {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  return page.setInputFiles("[type=file]", file);
}

/**
 * Fails unless each element lies wholly in the window, with no scrolling.
 * @param {Page} page
 * @param {string} selector
 */
export async function assertInWindow(page, selector) {
  const cutOff = await page.locator(`${selector}:visible`).evaluateAll((elements) => {
    if (elements.length === 0) return ["there is none"];
    return new Promise((resolve) => {
      // This allows for the boxes that scroll, as well as for the window.
      const observer = new IntersectionObserver((entries) => {
        const hidden = entries.filter(({ intersectionRatio }) => intersectionRatio < 0.98);
        resolve(hidden.map(({ target }) => target.textContent?.slice(0, 40)));
        observer.disconnect();
      });
      for (const element of elements) observer.observe(element);
    });
  });
  assert.deepEqual(cutOff, [], `${selector} at ${JSON.stringify(page.viewportSize())}`);
}
