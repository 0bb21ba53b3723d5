// A board with its stones and overlays, on which points are picked by pointer or keyboard.

import { fill, html, isRepeat, svg } from "./dom.js";
import { GAMES, cellsOf, colourAt, nameOf, stonesOf } from "./game.js";
import { layoutOf } from "./layout.js";

/**
 * @typedef {object} Marks
 * @property {number[]} [winning]
 * @property {{colour: import("./game.js").Colour, cells: number[]}[]} [threats]
 * @property {[number, number][]} [priors] Cells, each with its share.
 * @property {string[]} [candidates] Turns, the best first.
 * @property {string[]} [line] Turns that might follow.
 * @property {string} [hint] A turn whose stones are ringed.
 * @property {boolean} [half] The line's first turn completes the position's last.
 */

const STONE_RADIUS = 0.46;

export const RANKS = "ABCDE";

export class Board {
  #drawing = svg("svg", { class: "board", role: "img", "aria-label": "Board" });
  #pieces = svg("g", { class: "pieces" });
  #ghost = svg("circle", { r: STONE_RADIUS, class: "ghost" });
  #spoken = html("span", { class: "unseen", "aria-live": "polite" });
  #layout = layoutOf(GAMES[0]);
  #drawn = "";
  #cursor = 0;
  #lastClicked = "";
  #pick;

  element = html("div", { class: "table" }, this.#drawing, this.#spoken);

  /** @param {(point: string) => void} [pick] Makes the board one to play on. */
  constructor(pick) {
    this.#pick = pick;
    if (!pick) return;
    this.#drawing.setAttribute("tabindex", "0");
    this.#drawing.setAttribute("role", "application");
    this.#drawing.setAttribute("aria-label", "Board. Arrow keys move, and Enter lays a stone.");
    this.#drawing.addEventListener("keydown", (event) => this.#press(event));
    // A click leaves the arrow keys to step through the game. The board takes them only by Tab.
    this.#drawing.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const focused = document.activeElement;
      if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
    });
  }

  focus() {
    this.#drawing.focus({ preventScroll: true });
  }

  /**
   * Shows the stone that a pick would lay, or with null that none is wanted.
   * @param {import("./game.js").Colour | null} colour
   */
  invite(colour) {
    this.#ghost.setAttribute("class", `ghost ${colour ?? ""}`);
  }

  /**
   * @param {import("./game.js").Position} position
   * @param {Marks} marks
   */
  show(position, marks = {}) {
    const { winning = [], threats = [], priors = [], candidates = [], line = [], half } = marks;
    this.#lay(position.setting);
    const { stones, last } = stonesOf(position);
    // Each point bears one mark: its stone, or else its place in the line, or its best candidate.
    const taken = new Set(stones.keys());
    const claim = (/** @type {string} */ turn) =>
      cellsOf(turn, this.#layout.size).filter((cell) => !taken.has(cell) && taken.add(cell));
    const played = half ? position.turns.slice(0, -1) : position.turns;
    const hinted = cellsOf(marks.hint ?? "", this.#layout.size).filter((cell) => !stones.has(cell));
    const foreseen = line.flatMap((turn, step) => {
      const colour = colourAt({ ...position, turns: [...played, ...line] }, played.length + step);
      return claim(turn).map((cell) => this.#token(cell, `foreseen ${colour}`, String(step + 1)));
    });
    const ranked = candidates.flatMap((turn, rank) =>
      claim(turn).map((cell) => this.#token(cell, `candidate rank-${rank}`, RANKS[rank])),
    );
    fill(
      this.#pieces,
      ...priors.map(([cell, share]) => this.#shade(cell, share / priors[0][1])),
      ...threats.map(({ colour, cells }) => this.#thread(cells, `threat ${colour}`)),
      ...[...stones].map(([cell, colour]) => this.#disc(cell, `stone ${colour}`, STONE_RADIUS)),
      winning.length > 0 && this.#thread(winning, "winning"),
      ...last.map((cell) => this.#disc(cell, "last", 0.14)),
      ...foreseen,
      ...ranked,
      ...hinted.map((cell) => this.#disc(cell, "hint", STONE_RADIUS)),
    );
  }

  /** @param {import("./game.js").Setting} setting */
  #lay(setting) {
    if (this.#drawn === JSON.stringify(setting)) return;
    this.#drawn = JSON.stringify(setting);
    this.#layout = layoutOf(setting);
    const { size, box, surface, outline } = this.#layout;
    const targets = Array.from({ length: this.#pick ? size * size : 0 }, (_, cell) =>
      svg("polygon", {
        class: "target",
        "data-point": nameOf(cell, size),
        points: outline(cell),
        pointerenter: () => this.#point(cell),
        click: (event) => this.#click(nameOf(cell, size), event),
      }),
    );
    this.#drawing.setAttribute("viewBox", box.join(" "));
    this.element.style.setProperty("--aspect", String(box[2] / box[3]));
    fill(this.#drawing, ...surface, this.#ghost, this.#pieces, ...targets);
    this.#point(Math.floor(size / 2) * (size + 1));
  }

  /**
   * @param {string} point
   * @param {Event} event
   */
  #click(point, event) {
    if (!isRepeat(event) || point !== this.#lastClicked) this.#pick?.(point);
    this.#lastClicked = point;
  }

  /** @param {number} cell */
  #point(cell) {
    const [x, y] = this.#layout.centre(cell);
    this.#cursor = cell;
    this.#ghost.setAttribute("transform", `translate(${x} ${y})`);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { size, rowBelow } = this.#layout;
    const step = {
      ArrowLeft: [0, -1],
      ArrowRight: [0, 1],
      ArrowUp: [-rowBelow, 0],
      ArrowDown: [rowBelow, 0],
    }[event.key];
    if (step) {
      const within = (/** @type {number} */ n) => Math.max(0, Math.min(size - 1, n));
      const row = within(Math.floor(this.#cursor / size) + step[0]);
      this.#point(row * size + within((this.#cursor % size) + step[1]));
      this.#spoken.textContent = nameOf(this.#cursor, size);
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) this.#pick?.(nameOf(this.#cursor, size));
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * @param {number} cell
   * @param {string} kind
   * @param {number} r
   */
  #disc(cell, kind, r) {
    const [cx, cy] = this.#layout.centre(cell);
    return svg("circle", { class: kind, cx, cy, r, "data-at": nameOf(cell, this.#layout.size) });
  }

  /**
   * @param {number[]} cells
   * @param {string} kind
   */
  #thread(cells, kind) {
    return svg("polyline", { class: kind, points: cells.map(this.#layout.centre).join(" ") });
  }

  /**
   * @param {number} cell
   * @param {number} strength From 0 to 1.
   */
  #shade(cell, strength) {
    const opacity = 0.8 * Math.sqrt(strength);
    return svg("polygon", { class: "prior", points: this.#layout.outline(cell), opacity });
  }

  /**
   * @param {number} cell
   * @param {string} kind
   * @param {string} label
   */
  #token(cell, kind, label) {
    const [x, y] = this.#layout.centre(cell);
    return svg("g", { class: kind }, this.#disc(cell, "", 0.37), svg("text", { x, y }, label));
  }
}

/** The stones' gradients, which the style sheet names. One inside a hidden board would not paint. */
export function sheens() {
  /** @type {(id: string, bright: string, dull: string) => SVGElement} */
  const sheen = (id, bright, dull) =>
    svg(
      "radialGradient",
      { id, cx: 0.36, cy: 0.3, r: 0.75 },
      svg("stop", { offset: 0, "stop-color": bright }),
      svg("stop", { offset: 1, "stop-color": dull }),
    );
  const both = [sheen("dark-sheen", "#565c66", "#0b0d10"), sheen("light-sheen", "#fff", "#d6d3cb")];
  return svg("svg", { class: "unseen", "aria-hidden": "true" }, ...both);
}
