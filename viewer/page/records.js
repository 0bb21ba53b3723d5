// Opens records, and has the engine value every position of the game on show.

import { ask, messageOf } from "./api.js";
import { button, card, fill, html } from "./dom.js";
import { EnginePanel, searches } from "./engine.js";
import { CERTAIN } from "./game.js";
import { Replay } from "./replay.js";
import { gameList } from "./standings.js";

/** @typedef {import("./game.js").Game} Game */

export class Records {
  /** @type {Game | undefined} */
  #game;
  /** @type {EnginePanel} */
  #engine = new EnginePanel(() => this.#replay.draw(), true);
  #replay = new Replay([this.#engine.element], (position) => this.#engine.marks(position));
  #problems = html("div", { class: "problem", role: "alert" });
  #list = html("div");

  constructor() {
    const file = html("input", { type: "file", "aria-label": "Record file" });
    const text = html("textarea", {
      rows: 2,
      "aria-label": "Record text",
      placeholder: "Or paste one: j10 i9k9 k10l10",
    });
    file.addEventListener("change", () => file.files?.[0] && this.#read(file.files[0]));
    const opener = card(
      "Open a record",
      html("p", {}, "SGF for Connect6 or Hex, the Chinese C6 form, or a move list."),
      file,
      text,
      button("Open", () => this.#read(new Blob([text.value])), { class: "primary" }),
      this.#problems,
    );
    const below = html("div", { class: "cards" }, opener, this.#list);
    this.element = html("div", { class: "stack" }, this.#replay.element, below);
  }

  /** @param {Game} game */
  open(game) {
    const values = Array.from({ length: game.turns.length + 1 }, () => null);
    this.#game = { ...game, values };
    this.#replay.open(this.#game);
    window.scrollTo(0, 0);
    this.#value(this.#game).catch((error) => this.#complain([messageOf(error)]));
  }

  /** @param {Blob} bytes */
  async #read(bytes) {
    try {
      const { games, refusals } = await ask("records", bytes);
      this.#complain(refusals);
      fill(this.#list, games.length > 1 && gameList(games, (game) => this.open(game)));
      if (games.length > 0) this.open(games[0]);
    } catch (error) {
      this.#complain([messageOf(error)]);
    }
  }

  /** @param {string[]} messages */
  #complain(messages) {
    fill(this.#problems, ...messages.map((message) => html("p", {}, message)));
  }

  /** @param {Game} game */
  async #value(game) {
    const { setting, turns, values, winning, winner } = game;
    const ending = winning.length > 0 ? (winner === "dark" ? CERTAIN : -CERTAIN) : null;
    for (let played = 0; played <= turns.length && game === this.#game; played += 1) {
      const finding = await searches.fetch({ setting, turns: turns.slice(0, played) });
      values[played] = finding ? finding.value : ending;
      this.#replay.draw();
    }
  }
}
