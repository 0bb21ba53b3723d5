// Requests to the server, and the notice that it has gone.

import { html } from "./dom.js";

/** @typedef {import("./game.js").Colour} Colour */
/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Position} Position */
/** @typedef {import("./game.js").Setting} Setting */
/** @typedef {import("./standings.js").Standings} Standings */

/**
 * @typedef {object} Site
 * @property {import("./game.js").Description[]} descriptions
 * @property {Record<string, string[]>} players By game.
 * @property {Setting} setting
 * @property {boolean} watching
 *
 * @typedef {object} Finding
 * @property {string} turn
 * @property {number} value For dark.
 * @property {{winner: Colour, within: number} | null} proof
 * @property {Colour | null} presumed The side that won every line that was tried.
 * @property {number} visits
 * @property {number | null} prior
 * @property {string[]} line
 *
 * @typedef {object} Analysis
 * @property {string} engine
 * @property {number} scans
 * @property {boolean} as_board Whether the gateware could make this search.
 * @property {"proven" | "presumed" | "full" | null} end Why more time would add nothing.
 * @property {Finding[]} candidates
 *
 * @typedef {object} Listing
 * @property {string} id
 * @property {(import("./game-list.js").Listed & {number: number})[]} games
 * @property {string[]} refusals
 * @property {string[]} caveats
 *
 * @typedef {object} Continuation Its results are those of the player who played it.
 * @property {string} turn
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} first_game
 *
 * @typedef {object} Clock
 * @property {number} last
 * @property {number} total
 * @property {number | null} limit
 *
 * @typedef {object} Routes Each route's request and reply.
 * @property {[undefined, Site]} setup
 * @property {[Position, Game]} game
 * @property {[Position & {player: number}, Game]} seat
 * @property {[Position & {player: number}, Game]} reply
 * @property {[Position & {names: string[]}, string]} sgf
 * @property {[{setting: Setting, tree: import("./tree.js").StoredTree}, string]} tree
 * @property {[Position, Pick<import("./board.js").Marks, "threats" | "priors">]} scan
 * @property {[Position, Finding | null]} hint
 * @property {[Blob, Listing]} records
 * @property {[{collection: string, number: number}, {game: Game, caveat: string | null}]} record
 * @property {[Position & {collection: string, known: string[]}, Continuation[]]} explore
 * @property {[{setting: Setting}, {game: Game, clocks: Clock[], thinking: number}[] | null]} live
 * @property {[undefined, {setting: Setting, standings: Standings, games: Game[], finished: boolean}]} event
 *
 * @typedef {{value: number} | {remarks: [number, string][], engine: string}} ReviewNews
 *
 * @typedef {{
 *   candidates: [Position, Analysis],
 *   "go-on": [Position, Analysis],
 *   review: [Position & {winner?: Colour}, ReviewNews],
 * }} Streams Each of these routes replies with a line of JSON at a time.
 */

export const GONE = "The server has gone.";
const HEARTBEAT_MS = 1000;
/** A server that is suspended takes a request and never answers. */
const HEARTBEAT_PATIENCE_MS = 10_000;

export const goneNotice = html(
  "div",
  { class: "gone", role: "alert", hidden: true },
  `${GONE} Start sixfold serve again, and this page will carry on.`,
);

/** @type {(() => void)[]} */
const returnListeners = [];

/** @type {((site: Site) => void)[]} */
const answerListeners = [];

/** @param {(site: Site) => void} listener Told what the server offers, which a restart may change. */
export function whenServerAnswers(listener) {
  answerListeners.push(listener);
}

/** @param {() => void} listener Called whenever the server answers after it had gone. */
export function whenServerReturns(listener) {
  returnListeners.push(listener);
}

/**
 * Waits for something from the network. A failure there, unless we broke off, means the server.
 * @template T
 * @param {Promise<T>} pending
 * @param {AbortSignal} [signal]
 */
async function received(pending, signal) {
  try {
    const arrived = await pending;
    signal?.throwIfAborted();
    return arrived;
  } catch (cause) {
    signal?.throwIfAborted();
    goneNotice.hidden = false;
    throw new Error(GONE, { cause });
  }
}

/**
 * @param {string} path
 * @param {unknown} request
 * @param {AbortSignal} [signal]
 */
async function send(path, request, signal) {
  const body = request instanceof Blob ? request : JSON.stringify(request);
  const method = body ? "POST" : "GET";
  const response = await received(fetch(`api/${path}`, { method, body, signal }), signal);
  if (response.ok) return response;
  throw new Error(await received(response.text(), signal), { cause: response.status });
}

/**
 * Throws an Error whose message can be shown as it is.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} [request]
 * @param {{signal?: AbortSignal, query?: string}} options To abort is to stop the server's search.
 * @returns {Promise<Routes[Route][1]>}
 */
export async function ask(route, request, { signal, query = "" } = {}) {
  return received((await send(route + query, request, signal)).json(), signal);
}

/**
 * Each line of a reply as it arrives.
 * @template {keyof Streams} Route
 * @param {Route} route
 * @param {Streams[Route][0]} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Streams[Route][1]>}
 */
export async function* follow(route, request, signal) {
  const { body } = await send(route, request, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await received(reader.read(), signal);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (!signal.aborted) yield JSON.parse(line);
  }
}

/** Work of which only the latest is wanted. */
export class Latest {
  #controller = new AbortController();

  /** Breaks off whatever was begun before, and gives the signal for what begins now. */
  restart() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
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
  const beat = async () => {
    const site = await ask("setup", undefined, {
      signal: AbortSignal.timeout(HEARTBEAT_PATIENCE_MS),
    });
    for (const listener of answerListeners) listener(site);
    if (goneNotice.hidden) return;
    goneNotice.hidden = true;
    for (const listener of returnListeners) listener();
  };
  repeat(HEARTBEAT_MS, beat, () => (goneNotice.hidden = false));
}
