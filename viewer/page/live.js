// Follows a running match or tournament, in type large enough for a projector.

import { ask, repeat } from "./api.js";
import { Board } from "./board.js";
import { button, card, fill, html, stage } from "./dom.js";
import { COLOURS } from "./game.js";
import { playerRows } from "./players.js";
import { gameList, standingsCards } from "./standings.js";

/** @typedef {import("./game.js").Game} Game */

const BOARD_MS = 200;
const STANDINGS_MS = 1500;
/** How long a game that has just ended stays on the board. */
const LINGER_MS = 2500;

export class Live {
  /** @type {import("./game.js").Setting} */
  #setting = { name: "connect6" };
  /** The label of the game in progress that is on the board. */
  #followed = "";
  #lingerUntil = 0;
  /** @type {Game[]} */
  #finished = [];
  #standingsDrawn = "";
  #othersDrawn = "";
  #review;

  #board = new Board();
  #title = html("h1");
  #headline = html("p", { class: "headline" });
  #state = html("p", { class: "state", role: "status" });
  #players = html("div");
  #result = html("p", { class: "result" });
  #others = html("div", { class: "row" });
  #standings = html("div", { class: "stack" });
  #list = html("div");

  /** @param {(game: Game) => void} review */
  constructor(review) {
    this.#review = review;
    const heading = html("div", {}, this.#state, this.#title, this.#headline);
    const game = card("", this.#players, this.#result, this.#others);
    const view = stage(this.#board.element, heading, game, this.#standings);
    this.element = html("div", { class: "stack live" }, view, this.#list);
    this.#board.show({ setting: this.#setting, turns: [] });

    const failed = (/** @type {string} */ message) => fill(this.#headline, message);
    const lostTouch = () => this.#showState(false, "No connection");
    repeat(STANDINGS_MS, () => this.#readEvent(), failed);
    repeat(BOARD_MS, () => this.#readGames(), lostTouch);
  }

  async #readEvent() {
    const { setting, standings, games } = await ask("event");
    this.#setting = setting;
    const drawn = JSON.stringify([standings, games.map((game) => game.label)]);
    this.#finished = games;
    fill(this.#headline, standings.headline);
    if (drawn === this.#standingsDrawn) return;
    this.#standingsDrawn = drawn;
    fill(this.#title, standings.title);
    fill(this.#standings, ...standingsCards(standings));
    fill(this.#list, games.length > 0 && gameList([...games].reverse(), this.#review));
  }

  async #readGames() {
    const playing = await ask("live", { setting: this.#setting });
    this.#showState(playing !== null, playing ? "Live" : "Not running");
    this.#offer(playing?.map(({ game }) => game.label) ?? []);
    if (Date.now() < this.#lingerUntil) return;

    const followed = playing?.find(({ game }) => game.label === this.#followed);
    const current = this.#followed ? followed : playing?.[0];
    if (current) {
      const { game, clocks, thinking } = current;
      const faces = clocks.map((clock, n) =>
        clockFace(clock, game.to_move === COLOURS[n] && thinking),
      );
      this.#followed = game.label;
      this.#showGame(game, faces);
    } else if (this.#followed) {
      const label = this.#followed;
      this.#followed = "";
      await this.#readEvent();
      const ended = this.#finished.find((game) => game.label === label);
      if (ended) this.#showGame(ended);
      this.#lingerUntil = ended ? Date.now() + LINGER_MS : 0;
    } else if (this.#finished.length > 0) {
      this.#showGame(this.#finished[this.#finished.length - 1]);
    }
  }

  /**
   * @param {boolean} running
   * @param {string} text
   */
  #showState(running, text) {
    if (this.#state.textContent !== text) fill(this.#state, text);
    this.#state.classList.toggle("running", running);
  }

  /** @param {string[]} labels The games in progress. */
  #offer(labels) {
    if (labels.join() === this.#othersDrawn) return;
    this.#othersDrawn = labels.join();
    const buttons = labels.map((label) => button(label, () => (this.#followed = label)));
    fill(this.#others, ...(labels.length > 1 ? buttons : []));
  }

  /**
   * @param {Game} game
   * @param {HTMLElement[]} clocks
   */
  #showGame(game, clocks = []) {
    this.#board.show(game, { winning: game.winning });
    fill(this.#players, ...playerRows(game, clocks));
    fill(
      this.#result,
      `${game.label} · ${game.to_move ? `turn ${game.turns.length + 1}` : game.result}`,
    );
  }
}

/**
 * @param {import("./api.js").Clock} clock
 * @param {number | false} thinking
 */
function clockFace({ last, total, limit }, thinking) {
  const seconds = (/** @type {number} */ micros) => `${(micros / 1e6).toFixed(2)} s`;
  const notes = [limit !== null && `limit ${seconds(limit)}`, `total ${seconds(total)}`];
  return html(
    "span",
    { class: "clock" },
    html("b", {}, seconds(thinking === false ? last : thinking)),
    html("small", {}, notes.filter(Boolean).join(" · ")),
  );
}
