// Steps through one game. The report uses it as it is; the server's page adds the engine's view.

import { Board } from "./board.js";
import { button, card, fill, html, stage } from "./dom.js";
import { colourAt, spaced } from "./game.js";
import { Graph } from "./graph.js";
import { playerRows } from "./players.js";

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
  #marks;

  /**
   * @param {Element[]} panels
   * @param {(position: import("./game.js").Position) => import("./board.js").Marks} marks
   */
  constructor(panels = [], marks = () => ({})) {
    this.#marks = marks;
    const steps = html(
      "div",
      { class: "row steps" },
      button("«", () => this.goTo(0), { "aria-label": "Start" }),
      button("‹", () => this.goTo(this.#shown - 1), { "aria-label": "Back" }),
      this.#place,
      button("›", () => this.goTo(this.#shown + 1), { "aria-label": "Forward" }),
      button("»", () => this.goTo(Infinity), { "aria-label": "End" }),
    );
    this.element = stage(
      this.#board.element,
      card("", this.#players, this.#result, steps),
      this.#graphCard,
      ...panels,
      card("Turns", this.#turns),
    );
    this.element.hidden = true;
    document.addEventListener("keydown", (event) => this.#press(event));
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
        html("span", { class: `chip ${colourAt(game.turns, index)}` }),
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
    this.draw();
  }

  draw() {
    if (!this.#game) return;
    const { setting, turns, winning, values } = this.#game;
    const position = { setting, turns: turns.slice(0, this.#shown) };
    const atEnd = this.#shown === turns.length;
    this.#board.show(position, { ...this.#marks(position), winning: atEnd ? winning : [] });
    this.#graphCard.hidden = values.every((value) => value === null);
    this.#graph.show(values, turns.length, this.#shown);
    fill(this.#place, `Turn ${this.#shown} of ${turns.length}`);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const typing = event.target instanceof Element && event.target.matches("select, textarea");
    const turns = {
      Home: 0,
      ArrowLeft: this.#shown - 1,
      ArrowRight: this.#shown + 1,
      End: Infinity,
    }[event.key];
    if (turns === undefined || typing || event.altKey || !this.element.offsetParent) return;
    event.preventDefault();
    this.goTo(turns);
  }
}
