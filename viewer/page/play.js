// A person's game against one of the server's players.

import { ask, messageOf } from "./api.js";
import { Board } from "./board.js";
import { button, card, fill, html, stage } from "./dom.js";
import { EnginePanel } from "./engine.js";
import { COLOURS, colourAt, spaced } from "./game.js";
import { newGameForm } from "./new-game.js";
import { playerRows } from "./players.js";

/** @typedef {import("./game.js").Game} Game */

export class Play {
  /** @type {Game | undefined} */
  #game;
  #terms;
  #thinking = false;
  /** Counts changes of mind, so that a late answer to an earlier request is dropped. */
  #epoch = 0;
  /** Picks wait for the one before, so that two quick clicks make one turn. */
  #picks = Promise.resolve();

  #board = new Board((point) => this.#pick(point));
  #engine = new EnginePanel(() => this.#draw(), false);
  #players = html("div");
  #status = html("p", { class: "status", role: "status" });
  #problem = html("p", { class: "problem", role: "alert" });
  #retry = button("Ask again", () => this.#advance(this.#game?.turns ?? []), { hidden: true });
  #swap = button("Swap", () => this.#pick("swap-pieces"), { hidden: true });

  /**
   * @param {import("./api.js").Setup} setup
   * @param {(game: Game) => void} review
   */
  constructor(setup, review) {
    const form = newGameForm(setup, () => {
      this.#terms = form.terms();
      this.#advance([]);
    });
    const actions = html(
      "div",
      { class: "row" },
      this.#retry,
      this.#swap,
      button("Take back", () => this.#takeBack()),
      button("Review", () => this.#game && review(this.#named(this.#game))),
      button("Save", () => this.#save().catch((error) => fill(this.#problem, messageOf(error)))),
    );
    this.element = stage(
      this.#board.element,
      card("", this.#players, this.#status, this.#problem, actions),
      this.#engine.element,
      form.element,
    );
    this.#terms = form.terms();
    this.#advance([]);
  }

  /** @param {string[]} turns */
  #ownColour(turns) {
    return COLOURS[this.#terms.side ^ Number(turns[1] === "swap-sides")];
  }

  /**
   * @param {Game} game
   * @returns {Game}
   */
  #named(game) {
    const { name } = this.#terms;
    return {
      ...game,
      names: this.#ownColour(game.turns) === "dark" ? ["You", name] : [name, "You"],
    };
  }

  /** @param {string} point */
  #pick(point) {
    if (this.#thinking) return;
    this.#picks = this.#picks.then(async () => {
      if (!this.#game || this.#game.to_move !== this.#ownColour(this.#game.turns)) return;
      const turns = [...this.#game.turns];
      const firstStone = this.#game.half_turn ? turns.pop() : "";
      // Picking a turn's first stone again lifts it.
      await this.#advance(firstStone === point ? turns : [...turns, firstStone + point]);
    });
  }

  /**
   * Moves to the game of these turns, and sets the opponent thinking if it is to move.
   * @param {string[]} turns
   */
  async #advance(turns) {
    const { setting, player } = this.#terms;
    const game = await this.#await(ask("game", { setting, turns }), false);
    if (game?.to_move && game.to_move !== this.#ownColour(turns)) {
      this.#await(ask("reply", { setting, turns, player }), true);
    }
  }

  /**
   * @param {Promise<Game>} answer
   * @param {boolean} thinking
   */
  async #await(answer, thinking) {
    const epoch = (this.#epoch += 1);
    this.#thinking = thinking;
    if (thinking) this.#draw();
    const outcome = await answer.catch(messageOf);
    if (epoch !== this.#epoch) return undefined;
    const game = typeof outcome === "string" ? undefined : outcome;
    this.#thinking = false;
    this.#game = game ?? this.#game;
    fill(this.#problem, typeof outcome === "string" && outcome);
    this.#draw();
    return game;
  }

  #takeBack() {
    const turns = this.#game?.turns ?? [];
    const own = [...turns.keys()].filter(
      (index) => colourAt(turns, index) === this.#ownColour(turns.slice(0, index)),
    );
    if (own.length > 0) this.#advance(turns.slice(0, own.at(-1)));
  }

  async #save() {
    if (!this.#game) return;
    const { name, side } = this.#terms;
    const { setting, turns } = this.#game;
    const text = await ask("sgf", { setting, turns, names: side ? [name, "You"] : ["You", name] });
    const href = URL.createObjectURL(new Blob([text, "\n"]));
    html("a", { href, download: `${setting.name}.sgf` }).click();
    URL.revokeObjectURL(href);
  }

  #draw() {
    const game = this.#game;
    if (!game) return;
    const { setting, turns, to_move: toMove, half_turn: halfTurn, winning } = game;
    const ownTurn = toMove === this.#ownColour(turns);
    const marks = this.#engine.marks({ setting, turns: halfTurn ? turns.slice(0, -1) : turns });
    this.#board.show(game, { ...marks, winning });
    this.#board.invite(ownTurn ? toMove : null);
    this.#swap.hidden = !(ownTurn && setting.name === "hex" && setting.swap && turns.length === 1);
    this.#retry.hidden = ownTurn || !toMove || this.#thinking || !this.#problem.hasChildNodes();
    fill(this.#players, ...playerRows(this.#named(game)));
    fill(this.#status, this.#describe(game));
    this.#status.classList.toggle("thinking", this.#thinking);
  }

  /** @param {Game} game */
  #describe({ setting, turns, to_move: toMove, half_turn: halfTurn, winner }) {
    const { name } = this.#terms;
    const own = this.#ownColour(turns);
    if (!toMove) return winner ? (winner === own ? "You win." : `${name} wins.`) : "A draw.";
    if (toMove !== own) return this.#thinking ? `${name} is thinking…` : `${name} is to move.`;
    if (halfTurn) return "Lay your second stone.";
    const reply = turns.length > 0 ? `${name} played ${spaced(turns[turns.length - 1])}. ` : "";
    if (setting.name === "hex") {
      return `${reply}Your turn: join ${own === "dark" ? "top and bottom" : "left and right"}.`;
    }
    return `${reply}Your turn: lay ${turns.length > 0 ? "two stones" : "one stone"}.`;
  }
}
