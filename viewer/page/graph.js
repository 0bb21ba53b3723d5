// The value of each position of a game: dark's share fills the graph from below.

import { fill, svg } from "./dom.js";
import { CERTAIN } from "./game.js";

export class Graph {
  #steps = 1;

  element = svg("svg", {
    class: "graph",
    role: "img",
    "aria-label": "The value after each turn",
    viewBox: `0 ${-CERTAIN} 1 ${2 * CERTAIN}`,
    preserveAspectRatio: "none",
  });

  /** @param {(turns: number) => void} goTo */
  constructor(goTo) {
    this.element.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.element.getBoundingClientRect();
      goTo(Math.round(((clientX - left) / width) * this.#steps));
    });
  }

  /**
   * @param {(number | null)[]} values
   * @param {number} steps The number of turns in the game.
   * @param {number} current
   */
  show(values, steps, current) {
    this.#steps = Math.max(1, steps);
    const points = values.flatMap((value, turns) =>
      value === null ? [] : [[turns / this.#steps, -value]],
    );
    /** @type {(kind: string, y: number) => SVGElement | false} */
    const area = (kind, y) =>
      points.length > 1 &&
      svg("polygon", {
        class: kind,
        points: [[points[0][0], y], ...points, [points[points.length - 1][0], y]].join(" "),
      });
    fill(
      this.element,
      area("dark", CERTAIN),
      area("light", -CERTAIN),
      svg("path", { class: "level", d: "M0 0H1" }),
      svg("path", { class: "now", d: `M${current / this.#steps} ${-CERTAIN}V${CERTAIN}` }),
    );
  }
}
