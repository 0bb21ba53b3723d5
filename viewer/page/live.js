// Follows a running match or tournament, in type large enough for a projector.

import { ask, repeat } from "./api.js";
import { Board } from "./board.js";
import { button, card, dialog, fill, html, say, stage } from "./dom.js";
import { GAMES, COLOURS } from "./game.js";
import { GameList } from "./game-list.js";
import { playerRows } from "./players.js";
import { closingGame, standingsCards } from "./standings.js";

/** @typedef {import("./game.js").Game} Game */

const BOARD_MS = 200;
const STANDINGS_MS = 1500;
/** How long a game that has just ended stays on the board. */
const LINGER_MS = 2500;
/** A run is silent for a moment between its stages, and while it writes its report. */
const SILENCE_MS = 2500;
/** The sizes of type that are tried, in pixels, until the standings fit beside the board. */
const TYPE = { largest: 34, smallest: 11 };
/** Past stages show only if the type can still be this large a part of the window's height. */
const EASY_TYPE = 1 / 48;

export class Live {
  /** @type {import("./game.js").Setting} */
  #setting = { name: GAMES[0].name };
  /** The label of the game in progress that is on the board. */
  #followed = "";
  #lingerUntil = 0;
  #heardAt = 0;
  #mostOffered = 0;
  /** @type {import("./api.js").Routes["event"][1] | undefined} */
  #event;
  #standingsDrawn = "";

  #board = new Board();
  #title = html("h1");
  #headline = html("p", { class: "headline" });
  #state = html("p", { class: "state", role: "status" });
  #players = html("div", { class: "sides" });
  #result = html("p", { class: "result" });
  #others = html("div", { class: "row" });
  #game = card("", this.#players, this.#result, this.#others);
  #standings = html("div", { class: "contents" });
  #list;
  #listButton;
  #sheet;

  /** @param {(game: Game) => void} review */
  constructor(review) {
    this.#list = new GameList((game) => {
      listWindow.close();
      review(game);
    });
    const listWindow = dialog("Finished games", this.#list.element);
    this.#listButton = button("Games", () => listWindow.showModal(), { hidden: true });
    const state = html("div", { class: "row spread" }, this.#state, this.#listButton);
    const heading = html("div", { class: "wide" }, state, this.#title, this.#headline);
    this.#sheet = html("div", { class: "cards" }, heading, this.#game, this.#standings);
    this.element = html(
      "div",
      { class: "live" },
      stage(this.#board.element, this.#sheet),
      listWindow,
    );
    this.#game.hidden = true;
    this.#board.show({ setting: this.#setting, turns: [] });
    window.addEventListener("resize", () => this.#fit());

    const failed = (/** @type {string} */ message) => say(this.#headline, message);
    const lostTouch = () => this.#showState(false, "No connection");
    repeat(STANDINGS_MS, () => this.#readEvent(), failed);
    repeat(BOARD_MS, () => this.#readGames(), lostTouch);
  }

  /** @param {boolean} shown */
  show(shown) {
    if (shown) this.#fit();
  }

  async #readEvent() {
    const event = await ask("event");
    const { setting, standings, games } = event;
    [this.#event, this.#setting] = [event, setting];
    say(this.#headline, standings.headline);
    say(this.#title, standings.title);
    this.#list.show(games, { latestFirst: true });
    this.#listButton.hidden = games.length === 0;
    if (JSON.stringify(standings) === this.#standingsDrawn) return;
    this.#standingsDrawn = JSON.stringify(standings);
    fill(this.#standings, ...standingsCards(standings));
    this.#fit();
  }

  /** Nobody scrolls a projector, so the type is as large as lets the stage being played show. */
  #fit() {
    const panels = this.#sheet.parentElement;
    if (!panels?.offsetParent) return;
    const parts = [panels, ...panels.querySelectorAll(".scrolls, .bracket")];
    const spills = (/** @type {Element} */ part) =>
      part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
    const largest = Math.min(TYPE.largest, Math.max(15, Math.floor(window.innerWidth / 64)));
    const fitsDownTo = (/** @type {number} */ smallest) => {
      for (let size = largest; size >= smallest; size -= 1) {
        panels.style.fontSize = `${size}px`;
        if (!parts.some(spills)) return true;
      }
      return false;
    };
    panels.classList.remove("present-only");
    if (fitsDownTo(Math.min(largest, window.innerHeight * EASY_TYPE))) return;
    panels.classList.add("present-only");
    // If it must be scrolled anyway, it may as well be easy to read.
    if (!fitsDownTo(TYPE.smallest)) panels.style.fontSize = "";
  }

  async #readGames() {
    const playing = await ask("live", { setting: this.#setting });
    if (playing) this.#heardAt = Date.now();
    const running =
      playing !== null || (!this.#event?.finished && Date.now() < this.#heardAt + SILENCE_MS);
    const ended = this.#event?.finished ? "Finished" : "Stopped before its end";
    this.#showState(running, running ? "Live" : this.#event ? ended : "Waiting");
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
      const ended = this.#event?.games.find((game) => game.label === label);
      if (ended) this.#showGame(ended);
      this.#lingerUntil = ended ? Date.now() + LINGER_MS : 0;
    } else if (this.#event?.games.length) {
      const { standings, games, finished } = this.#event;
      this.#showGame(finished ? closingGame(standings, games) : games[games.length - 1]);
    }
  }

  /**
   * @param {boolean} running
   * @param {string} text
   */
  #showState(running, text) {
    say(this.#state, text);
    this.#state.classList.toggle("running", running);
  }

  /** @param {string[]} labels The games in progress. */
  #offer(labels) {
    const offered = labels.length > 1 ? labels : [];
    const needsRoom = offered.length > this.#mostOffered;
    // The buttons are used again, so that the one with the keyboard's focus keeps it.
    while (this.#others.children.length < offered.length) {
      const other = button("", () => {
        [this.#followed, this.#lingerUntil] = [other.textContent ?? "", 0];
      });
      this.#others.append(other);
    }
    [...this.#others.children].forEach((other, n) =>
      offered[n] ? say(other, offered[n]) : other.remove(),
    );
    if (!needsRoom) return;
    this.#mostOffered = offered.length;
    this.#fit();
  }

  /**
   * @param {Game} game
   * @param {HTMLElement[]} clocks
   */
  #showGame(game, clocks = []) {
    const isNew = this.#game.hidden || !this.#result.textContent?.startsWith(game.label);
    this.#game.hidden = false;
    this.#board.show(game, { winning: game.winning });
    fill(this.#players, ...playerRows(game, clocks));
    fill(
      this.#result,
      `${game.label} · ${game.to_move ? `turn ${game.turns.length + 1}` : game.result}`,
    );
    if (isNew) this.#fit();
  }
}

/**
 * A simulated board's clock is known only once it has answered, and the wall's says nothing of it.
 * @param {import("./api.js").Clock & {simulated?: boolean}} clock
 * @param {number | false} thinking
 */
function clockFace({ last, total, limit, simulated }, thinking) {
  const seconds = (/** @type {number} */ micros) => `${(micros / 1e6).toFixed(2)} s`;
  const running = thinking !== false && (simulated ? "simulating" : seconds(thinking));
  const notes = [
    simulated && "board time",
    limit !== null && `limit ${seconds(limit)}`,
    `total ${seconds(total)}`,
  ];
  return html(
    "span",
    { class: "clock" },
    html("b", {}, running || seconds(last)),
    html("small", {}, notes.filter(Boolean).join(" · ")),
  );
}
