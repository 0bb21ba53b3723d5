// Where the cells of each board lie, and what is drawn under the stones. A cell is one unit wide.

import { svg } from "./dom.js";
import { descriptionOf, letterOf, sizeOf } from "./game.js";

/**
 * @typedef {object} Layout
 * @property {number} size
 * @property {number[]} box The left, top, width and height of the drawing.
 * @property {(cell: number) => number[]} centre
 * @property {(cell: number) => string} outline A polygon's points.
 * @property {number} rowBelow What to add to a row to go down the screen.
 * @property {SVGElement[]} surface
 */

/** @param {import("./game.js").Setting} setting */
export function layoutOf(setting) {
  return { square, rhombus }[descriptionOf(setting).shape](sizeOf(setting));
}

/** @param {number} length */
function upTo(length) {
  return Array.from({ length }, (_, index) => index);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string | number} text
 */
function coordinate(x, y, text) {
  return svg("text", { class: "coordinate", x, y }, String(text));
}

/** @param {number[]} box */
function wood([x, y, width, height]) {
  return svg("rect", { class: "wood", x, y, width, height, rx: width / 60 });
}

/**
 * @param {number} size
 * @returns {Layout}
 */
function square(size) {
  const last = size - 1;
  const box = [-1.3, -1.3, last + 2.6, last + 2.6];
  const centre = (/** @type {number} */ cell) => [cell % size, last - Math.floor(cell / size)];
  const lines = upTo(size).map((n) => `M0 ${n}H${last}M${n} 0V${last}`);
  const stars = [3, last / 2, last - 3];
  const surface = [
    wood(box),
    svg("path", { class: "lines", d: lines.join("") }),
    ...stars.flatMap((cx) => stars.map((cy) => svg("circle", { class: "star", cx, cy, r: 0.1 }))),
    ...[-0.85, last + 0.85].flatMap((edge) =>
      upTo(size).flatMap((n) => [coordinate(n, edge, letterOf(n)), coordinate(edge, n, size - n)]),
    ),
  ];
  const outline = (/** @type {number} */ cell) => {
    const [x, y] = centre(cell);
    return [x - 0.5, y - 0.5, x + 0.5, y - 0.5, x + 0.5, y + 0.5, x - 0.5, y + 0.5].join(" ");
  };
  return { size, box, centre, outline, rowBelow: -1, surface };
}

/**
 * @param {number} size
 * @returns {Layout}
 */
function rhombus(size) {
  const last = size - 1;
  const rise = Math.sqrt(3) / 2;
  /** @type {(row: number, column: number) => [number, number]} */
  const at = (row, column) => [column + row / 2, row * rise];
  const centre = (/** @type {number} */ cell) => at(Math.floor(cell / size), cell % size);
  const outline = (/** @type {number} */ cell) => {
    const [x, y] = centre(cell);
    const corners = upTo(6).map((n) => (n * Math.PI) / 3);
    return corners.map((a) => [x + Math.sin(a) / 2 / rise, y + Math.cos(a) / 2 / rise]).join(" ");
  };
  // Each side's edges are triangles from the middle, of which only a rim shows past the cells.
  const [near, far] = [-0.9, last + 0.9];
  const corners = [at(near, near), at(near, far), at(far, far), at(far, near)];
  const edges = corners.map((corner, n) =>
    svg("polygon", {
      class: n % 2 ? "edge light" : "edge dark",
      points: [corner, corners[(n + 1) % 4], at(last / 2, last / 2)].join(" "),
    }),
  );
  const box = [-2, -1.7, last * 1.5 + 4, last * rise + 3.4];
  const surface = [
    wood(box),
    ...edges,
    ...upTo(size * size).map((cell) => svg("polygon", { class: "hexagon", points: outline(cell) })),
    ...[-1.3, last + 1.3].flatMap((edge) =>
      upTo(size).flatMap((n) => [
        coordinate(...at(edge, n), letterOf(n)),
        coordinate(...at(n, edge + Math.sign(edge) * 0.2), n + 1),
      ]),
    ),
  ];
  return { size, box, centre, outline, rowBelow: 1, surface };
}
