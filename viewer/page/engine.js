// What the engine sees in the position on show: its verdict in words, and the overlays.

import { ask, messageOf } from "./api.js";
import { card, fill, html } from "./dom.js";
import { CERTAIN, spaced } from "./game.js";

/** @typedef {import("./game.js").Position} Position */

/** Answers that are remembered, so that stepping back and forth asks nothing twice. */
const MOST_REMEMBERED = 2000;

/** @template Answer */
class Memory {
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  #busy = false;
  #question;

  /** @param {(position: Position) => Promise<Answer>} question */
  constructor(question) {
    this.#question = question;
  }

  /** @param {Position} position */
  async fetch(position) {
    const key = JSON.stringify(position);
    const known = this.#answers.get(key);
    if (known !== undefined) return known;
    const answer = await this.#question(position);
    if (this.#answers.size >= MOST_REMEMBERED) this.#answers.clear();
    this.#answers.set(key, answer);
    return answer;
  }

  /**
   * The answer if it is known. Otherwise it is asked for, one at a time, and `then` is called.
   * @param {Position} position
   * @param {() => void} then
   * @param {(error: unknown) => void} failed
   */
  peek(position, then, failed) {
    const known = this.#answers.get(JSON.stringify(position));
    if (known === undefined && !this.#busy) {
      this.#busy = true;
      const answered = this.fetch(position).finally(() => (this.#busy = false));
      answered.then(then, failed);
    }
    return known;
  }
}

const scans = new Memory((position) => ask("scan", position));
export const searches = new Memory((position) => ask("search", position));

export class EnginePanel {
  #verdict = html("p", { class: "verdict" });
  #threats;
  #heat;
  #line;
  #redraw;

  /**
   * @param {() => void} redraw
   * @param {boolean} on Whether the threats and the line start switched on.
   */
  constructor(redraw, on) {
    this.#redraw = redraw;
    /** @type {(label: string, checked: boolean) => [HTMLInputElement, HTMLElement]} */
    const toggle = (label, checked) => {
      const box = html("input", { type: "checkbox", checked, change: redraw });
      return [box, html("label", { class: "toggle" }, box, label)];
    };
    this.#threats = toggle("Threats", on);
    this.#heat = toggle("Heat map", false);
    this.#line = toggle("Best line", on);
    const toggles = [this.#threats, this.#heat, this.#line].map(([, label]) => label);
    this.element = card("Engine", html("div", { class: "row" }, ...toggles), this.#verdict);
  }

  /**
   * The overlays that are switched on and known. The rest arrive with a redraw.
   * @param {Position} position
   * @returns {import("./board.js").Marks}
   */
  marks(position) {
    const [threats, heat, line] = [this.#threats, this.#heat, this.#line].map(
      ([box]) => box.checked,
    );
    const failed = (/** @type {unknown} */ error) => fill(this.#verdict, messageOf(error));
    // Only Connect6 has windows and a scanner.
    const scanned = position.setting.name === "connect6";
    this.#threats[1].hidden = this.#heat[1].hidden = !scanned;
    const scan = scanned && (threats || heat) ? scans.peek(position, this.#redraw, failed) : {};
    const finding = line ? searches.peek(position, this.#redraw, failed) : null;
    fill(
      this.#verdict,
      ...(finding ? verdictOf(finding) : [finding === undefined && "Searching…"]),
    );
    return {
      threats: threats ? scan?.threats : [],
      scores: heat ? scan?.scores : [],
      line: finding ? finding.line : [],
    };
  }
}

/** @param {import("./api.js").Finding} finding */
function verdictOf({ turn, value, proof }) {
  const choice = ["Would play ", html("b", {}, spaced(turn))];
  if (proof) {
    const turns = proof.within === 1 ? "1 turn" : `${proof.within} turns`;
    return [...choice, ". ", html("strong", {}, `Proven: ${proof.winner} wins within ${turns}.`)];
  }
  const lead = (Math.abs(value) / CERTAIN).toFixed(2);
  return [...choice, `. Value ${lead} for ${value < 0 ? "light" : "dark"}.`];
}
