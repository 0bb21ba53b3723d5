// A board with its stones and overlays, on which points are picked by pointer or keyboard.

import { fill, html, svg } from "./dom.js";
import { cellsOf, colourAt, nameOf, stonesOf } from "./game.js";
import { layoutOf } from "./layout.js";

/**
 * @typedef {object} Marks
 * @property {number[]} [winning]
 * @property {{colour: import("./game.js").Colour, cells: number[]}[]} [threats]
 * @property {number[]} [scores] One for each cell.
 * @property {string[]} [line] Turns that might follow.
 */

const STONE_RADIUS = 0.46;

export class Board {
  #drawing = svg("svg", { class: "board", role: "img", "aria-label": "Board" });
  #pieces = svg("g", { class: "pieces" });
  #ghost = svg("circle", { r: STONE_RADIUS, class: "ghost" });
  #spoken = html("span", { class: "unseen", "aria-live": "polite" });
  #layout = layoutOf({ name: "connect6" });
  #drawn = "";
  #cursor = 0;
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
  show(position, { winning = [], threats = [], scores = [], line = [] } = {}) {
    this.#lay(position.setting);
    const { stones, last } = stonesOf(position);
    fill(
      this.#pieces,
      ...this.#heat(scores),
      ...threats.map(({ colour, cells }) => this.#thread(cells, `threat ${colour}`)),
      ...[...stones].map(([cell, colour]) => this.#disc(cell, `stone ${colour}`, STONE_RADIUS)),
      winning.length > 0 && this.#thread(winning, "winning"),
      ...last.map((cell) => this.#disc(cell, "last", 0.14)),
      ...line.flatMap((turn, step) => this.#foreseen(position, turn, step)),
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
        click: () => this.#pick?.(nameOf(cell, size)),
      }),
    );
    this.#drawing.setAttribute("viewBox", box.join(" "));
    this.element.style.setProperty("--aspect", String(box[2] / box[3]));
    fill(this.#drawing, ...surface, this.#ghost, this.#pieces, ...targets);
    this.#point(Math.floor(size / 2) * (size + 1));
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
      this.#pick?.(nameOf(this.#cursor, size));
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
   * Every cell lies in some window, so the scale starts at the middling score rather than at zero.
   * @param {number[]} scores
   */
  #heat(scores) {
    const sorted = scores.filter((score) => score > 0).sort((a, b) => a - b);
    const [floor, top] = [sorted[Math.floor(sorted.length / 2)], sorted[sorted.length - 1]];
    return scores.flatMap((score, cell) => {
      if (!(score > floor)) return [];
      const opacity = (0.85 * (score - floor)) / (top - floor);
      return svg("polygon", { class: "heat", points: this.#layout.outline(cell), opacity });
    });
  }

  /**
   * @param {import("./game.js").Position} position
   * @param {string} turn
   * @param {number} step
   */
  #foreseen({ turns }, turn, step) {
    const kind = `foreseen ${colourAt(turns, turns.length + step)}`;
    return cellsOf(turn, this.#layout.size).map((cell) => {
      const [x, y] = this.#layout.centre(cell);
      const number = svg("text", { x, y }, String(step + 1));
      return svg("g", { class: kind }, this.#disc(cell, "", 0.37), number);
    });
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
