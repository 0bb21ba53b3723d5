// Requests to the server, and the notice that it has gone.

import { html } from "./dom.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Position} Position */
/** @typedef {import("./game.js").Setting} Setting */
/** @typedef {import("./standings.js").Standings} Standings */

/**
 * @typedef {object} Setup
 * @property {{connect6: string[], hex: string[]}} players
 * @property {Setting} setting
 * @property {boolean} watching
 *
 * @typedef {object} Finding
 * @property {string} turn
 * @property {number} value For dark.
 * @property {{winner: import("./game.js").Colour, within: number} | null} proof
 * @property {string[]} line
 *
 * @typedef {object} Clock
 * @property {number} last
 * @property {number} total
 * @property {number | null} limit
 *
 * @typedef {object} Routes Each route's request and reply.
 * @property {[undefined, Setup]} setup
 * @property {[Position, Game]} game
 * @property {[Position & {player: number}, Game]} reply
 * @property {[Position & {names: string[]}, string]} sgf
 * @property {[Position, Pick<import("./board.js").Marks, "threats" | "scores">]} scan
 * @property {[Position, Finding | null]} search
 * @property {[Blob, {games: Game[], refusals: string[]}]} records
 * @property {[{setting: Setting}, {game: Game, clocks: Clock[], thinking: number}[] | null]} live
 * @property {[undefined, {setting: Setting, standings: Standings, games: Game[]}]} event
 */

const GONE = "The server has gone. Start sixfold serve again, and this page will carry on.";
const HEARTBEAT_MS = 2000;

export const goneNotice = html("div", { class: "gone", role: "alert", hidden: true }, GONE);

/**
 * Throws an Error whose message can be shown as it is.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} [request]
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, request) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  const response = await fetch(`api/${route}`, { method: body ? "POST" : "GET", body }).catch(
    () => null,
  );
  goneNotice.hidden = response !== null;
  if (!response) throw new Error("The server has gone.");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Runs a task for as long as the page is open, resting between runs.
 * @param {number} restMs
 * @param {() => Promise<unknown>} task
 * @param {(message: string) => void} failed
 */
export async function repeat(restMs, task, failed) {
  for (;;) {
    await task().catch((error) => failed(messageOf(error)));
    await new Promise((resume) => setTimeout(resume, restMs));
  }
}

export function watchServer() {
  const showNotice = () => (goneNotice.hidden = false);
  repeat(HEARTBEAT_MS, () => ask("setup"), showNotice);
}
