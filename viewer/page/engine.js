// What the engine sees in the position on show: its candidates as they deepen, and the overlays.

import { Latest, ask, follow, messageOf, whenServerReturns } from "./api.js";
import { RANKS } from "./board.js";
import { button, card, fill, html, say } from "./dom.js";
import { CERTAIN, capitalised, positionOf, spaced } from "./game.js";
import { Overlays } from "./overlays.js";

/** @typedef {import("./api.js").Finding} Finding */
/** @typedef {import("./game.js").Game} Game */

/**
 * What is known of one position.
 * @typedef {object} Insight
 * @property {import("./api.js").Routes["scan"][1]} [scan]
 * @property {number} scans
 * @property {Finding[]} candidates
 * @property {boolean} done
 */

/** Positions that are remembered, so that stepping back and forth searches nothing twice. */
const MOST_REMEMBERED = 2000;
const COUNT = new Intl.NumberFormat("en");

export class EnginePanel {
  /** @type {Game | undefined} */
  #game;
  /** @type {Map<string, Insight>} */
  #insights = new Map();
  #work = new Latest();
  /** The position and the overlays that the work in hand is for. */
  #asked = "";
  #failure = "";
  /** The rank of the candidate that the user points at. */
  #previewed = -1;
  #redraw;
  #overlays;

  #status = html("p", { class: "verdict" });
  #rows;
  #list;

  /**
   * @param {string} name
   * @param {import("./overlays.js").Overlay[]} usual The overlays that start switched on.
   * @param {() => void} redraw Called when the marks have changed.
   * @param {(turn: string) => void} play
   */
  constructor(name, usual, redraw, play) {
    this.#redraw = redraw;
    this.#overlays = new Overlays(`${name}-overlays`, usual, () => this.#refresh());
    // The rows stay while their turns change, so that neither the pointer nor the focus is lost.
    this.#rows = [...RANKS].map((_, rank) => {
      const preview = (/** @type {number} */ shown) => () => {
        this.#previewed = shown;
        redraw();
      };
      const choose = () => {
        const candidate = this.#insight()?.candidates[rank];
        this.#previewed = -1;
        if (candidate) play(candidate.turn);
      };
      const [enter, leave] = [preview(rank), preview(-1)];
      return button("", choose, {
        mouseenter: enter,
        focus: enter,
        mouseleave: leave,
        blur: leave,
      });
    });
    this.#list = html("div", { class: "candidates" }, ...this.#rows);
    const { switches, legend } = this.#overlays;
    this.element = card("", switches, this.#status, this.#list, legend);
    whenServerReturns(() => this.#failure && this.#refresh());
  }

  /** @param {Game | undefined} game The position to look at, if any. */
  look(game) {
    this.#game = game;
    if (game) this.#overlays.suit(game.setting);
    this.#begin();
    this.#draw();
  }

  /** @returns {import("./board.js").Marks} */
  marks() {
    const { scan, candidates = [] } = this.#insight() ?? {};
    const on = this.#overlays;
    const previewed = candidates[this.#previewed];
    return {
      threats: on.has("threats") ? scan?.threats : [],
      priors: on.has("priors") ? scan?.priors : [],
      candidates: on.has("candidates") && !previewed ? candidates.map(({ turn }) => turn) : [],
      line: (previewed ?? (on.has("line") ? candidates[0] : undefined))?.line,
      half: this.#game?.half_turn,
    };
  }

  #refresh() {
    this.#asked = "";
    this.#begin();
    this.#draw();
    this.#redraw();
  }

  #key() {
    return this.#game ? JSON.stringify(positionOf(this.#game)) : "nothing";
  }

  #insight() {
    return this.#insights.get(this.#key());
  }

  #searches() {
    return this.#overlays.has("candidates") || this.#overlays.has("line");
  }

  #begin() {
    if (this.#asked === this.#key()) return;
    [this.#asked, this.#failure] = [this.#key(), ""];
    const signal = this.#work.restart();
    if (!this.#game) return;
    if (this.#insights.size >= MOST_REMEMBERED) this.#insights.clear();
    const insight = this.#insight() ?? { scans: 0, candidates: [], done: false };
    this.#insights.set(this.#key(), insight);
    this.#learn(this.#game, insight, signal).catch((error) => {
      if (signal.aborted) return;
      this.#failure = messageOf(error);
      this.#draw();
    });
  }

  /**
   * @param {Game} game
   * @param {Insight} insight
   * @param {AbortSignal} signal
   */
  async #learn(game, insight, signal) {
    const position = positionOf(game);
    const scans = this.#overlays.has("threats") || this.#overlays.has("priors");
    if (scans && !insight.scan && game.setting.name === "connect6") {
      insight.scan = await ask("scan", position, { signal });
      this.#redraw();
    }
    if (insight.done || !this.#searches() || !game.to_move) return;
    for await (const depth of follow("candidates", position, signal)) {
      if (depth.scans <= insight.scans) continue;
      Object.assign(insight, depth);
      this.#draw();
      this.#redraw();
    }
    insight.done = !signal.aborted;
    this.#draw();
  }

  #draw() {
    const { candidates = [] } = this.#insight() ?? {};
    const toMove = this.#game?.to_move;
    this.#list.hidden = this.#status.hidden = !this.#searches();
    say(this.#status, this.#describe());
    this.#rows.forEach((element, rank) => {
      const candidate = candidates[rank];
      const parts = candidate && toMove ? cellsOfRow(candidate, rank, toMove) : [];
      element.setAttribute("aria-disabled", String(parts.length === 0));
      element.tabIndex = parts.length === 0 ? -1 : 0;
      const text = parts.map((part) => part.textContent).join("");
      if (element.textContent !== text) fill(element, ...parts);
    });
  }

  #describe() {
    const [game, insight] = [this.#game, this.#insight()];
    if (this.#failure || !game || !insight) return this.#failure || " ";
    if (!game.to_move) return "The game is over. Step back to see candidates.";
    const proof = insight.candidates[0]?.proof;
    if (proof) return `Proven: ${proof.winner} wins within ${turnCount(proof.within)}.`;
    if (insight.scans === 0) return "Searching…";
    const work = `${COUNT.format(insight.scans)} ${game.setting.name === "hex" ? "playouts" : "scans"}`;
    return `${capitalised(game.to_move)}'s chances after ${work}${insight.done ? "." : "…"}`;
  }
}

/** @param {number} count */
export function turnCount(count) {
  return count === 1 ? "1 turn" : `${count} turns`;
}

/**
 * @param {Finding} candidate
 * @param {number} rank
 * @param {import("./game.js").Colour} toMove
 */
function cellsOfRow({ turn, value, proof, line }, rank, toMove) {
  const share = 50 + (50 * (toMove === "dark" ? value : -value)) / CERTAIN;
  // Only a proof is certain.
  const chance = `${Math.min(99, Math.max(1, Math.round(share)))}%`;
  const verdict = proof && `${proof.winner === toMove ? "wins" : "loses"} in ${proof.within}`;
  return [
    html("span", { class: `sample of-candidates rank-${rank}` }, RANKS[rank]),
    html("b", {}, spaced(turn)),
    html("span", { class: "chance" }, verdict ?? chance),
    html("span", { class: "line" }, line.slice(1).map(spaced).join(", ")),
  ];
}
