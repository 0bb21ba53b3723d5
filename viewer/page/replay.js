// Steps through one game of a report.

import { Board } from "./board.js";
import { card, fill, html, stage } from "./dom.js";
import { colourAt, spaced } from "./game.js";
import { Graph } from "./graph.js";
import { playerRows } from "./players.js";
import { stepper } from "./stepper.js";

export class Replay {
  /** @type {import("./game.js").Game | undefined} */
  #game;
  #shown = 0;
  #board = new Board();
  #graph = new Graph((turns) => this.goTo(turns));
  #graphCard = card("Value", this.#graph.element);
  #players = html("div");
  #result = html("p", { class: "result" });
  #place = html("output", { class: "place" });
  #turns = html("div", { class: "turns" });

  constructor() {
    const steps = stepper(this.#place, {
      first: () => this.goTo(0),
      back: () => this.goTo(this.#shown - 1),
      forward: () => this.goTo(this.#shown + 1),
      last: () => this.goTo(Infinity),
    });
    this.element = stage(
      this.#board.element,
      card("", this.#players, this.#result, steps),
      this.#graphCard,
      card("Turns", this.#turns),
    );
    this.element.hidden = true;
  }

  /** @param {import("./game.js").Game} game */
  open(game) {
    this.#game = game;
    this.element.hidden = false;
    fill(this.#players, ...playerRows({ ...game, to_move: null }));
    fill(this.#result, [game.label, game.result].filter(Boolean).join(" · "));
    const turns = game.turns.map((turn, index) =>
      html(
        "button",
        { type: "button", click: () => this.goTo(index + 1) },
        html("small", {}, String(index + 1)),
        html("span", { class: `chip ${colourAt(game, index)}` }),
        spaced(turn),
      ),
    );
    fill(this.#turns, ...turns);
    this.goTo(Infinity);
  }

  /** @param {number} turns */
  goTo(turns) {
    this.#shown = Math.max(0, Math.min(turns, this.#game?.turns.length ?? 0));
    [...this.#turns.children].forEach((turn, index) => {
      turn.setAttribute("aria-current", String(index + 1 === this.#shown));
    });
    const current = this.#turns.querySelector("[aria-current=true]");
    const top = current instanceof HTMLElement ? current.offsetTop : 0;
    this.#turns.scrollTop = top - this.#turns.clientHeight / 2;
    this.#draw();
  }

  #draw() {
    if (!this.#game) return;
    const { setting, turns, winning, values } = this.#game;
    const position = { setting, turns: turns.slice(0, this.#shown) };
    const atEnd = this.#shown === turns.length;
    this.#board.show(position, { winning: atEnd ? winning : [] });
    this.#graphCard.hidden = values.every((value) => value === null);
    this.#graph.show(values, turns.length, this.#shown);
    fill(this.#place, `Turn ${this.#shown} of ${turns.length}`);
  }
}
