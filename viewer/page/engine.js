// What the engine sees in the position on show: its candidates as they deepen, and the overlays.

import { Latest, ask, follow, messageOf, whenServerReturns } from "./api.js";
import { CandidateList } from "./candidates.js";
import { button, card, html, reveal, say } from "./dom.js";
import { capitalised, counted, descriptionOf, positionOf } from "./game.js";
import { Overlays } from "./overlays.js";

/** @typedef {import("./game.js").Game} Game */

/**
 * What is known of one position.
 * @typedef {object} Insight
 * @property {import("./api.js").Routes["scan"][1]} [scan]
 * @property {import("./api.js").Analysis} [analysis] The deepest so far.
 * @property {boolean} done Whether the board's own search has run to its end.
 */

/** Positions that are remembered, so that stepping back and forth searches nothing twice. */
const MOST_REMEMBERED = 2000;

export class EnginePanel {
  /** @type {Game | undefined} */
  #game;
  /** @type {Map<string, Insight>} */
  #insights = new Map();
  #work = { scan: new Latest(), search: new Latest() };
  /** The position that each kind of work in hand is for. */
  #asked = { scan: "", search: "" };
  /** @type {{scans: number} | undefined} How far the search has got that the user let go on. */
  #goingOn;
  #failure = "";
  #redraw;
  #overlays;
  #list;
  #whenOver;

  #status = html("p", { class: "verdict" });
  #goOn = button("Go on", () => this.#toggleGoingOn());
  #source = html("p", { class: "quiet source" });
  #findings;

  /**
   * @param {object} view
   * @param {string} view.name
   * @param {import("./overlays.js").Overlay[]} view.usual The overlays that start switched on.
   * @param {string} view.whenOver How to get from a finished game to one with candidates.
   * @param {() => void} view.redraw Called when the marks have changed.
   * @param {(turn: string) => void} view.play
   */
  constructor({ name, usual, whenOver, redraw, play }) {
    this.#redraw = redraw;
    this.#whenOver = whenOver;
    this.#overlays = new Overlays(`${name}-overlays`, usual, () => this.#refresh());
    this.#list = new CandidateList(redraw, play);
    const head = html("div", { class: "row heading" }, this.#status, this.#goOn);
    this.#findings = html("div", { class: "stack" }, head, this.#list.element, this.#source);
    this.element = card("", this.#overlays.switches, this.#findings, this.#overlays.legend);
    whenServerReturns(() => {
      // It may have come back with another engine.
      this.#insights.clear();
      this.#asked = { scan: "", search: "" };
      this.#refresh();
    });
  }

  /**
   * @param {Game | undefined} game The position to look at, if any.
   * @param {boolean} shown Out of sight, only a search that the user let go on is continued.
   */
  look(game, shown) {
    const goesOn = this.#goingOn && this.#asked.search === keyOf(game);
    this.#game = shown || goesOn ? game : undefined;
    if (game) this.#overlays.suit(game.setting);
    this.#begin();
    this.#draw();
  }

  /** @returns {import("./board.js").Marks} */
  marks() {
    const { scan, analysis } = this.#insight() ?? {};
    const candidates = analysis?.candidates ?? [];
    const on = this.#overlays;
    const previewed = this.#list.previewed();
    return {
      threats: on.has("threats") ? scan?.threats : [],
      priors: on.has("priors") ? scan?.priors : [],
      candidates: on.has("candidates") && !previewed ? candidates.map(({ turn }) => turn) : [],
      line: (previewed ?? (on.has("line") ? candidates[0] : undefined))?.line,
      half: this.#game?.half_turn,
    };
  }

  #refresh() {
    this.#begin();
    this.#draw();
    this.#redraw();
  }

  #insight() {
    return this.#insights.get(keyOf(this.#game));
  }

  #searches() {
    return this.#overlays.has("candidates") || this.#overlays.has("line");
  }

  #begin() {
    const game = this.#game;
    const key = keyOf(game);
    if (this.#insights.size >= MOST_REMEMBERED && !this.#insight()) this.#insights.clear();
    const insight = this.#insight() ?? { done: false };
    this.#insights.set(key, insight);

    const draws = this.#overlays.has("threats") || this.#overlays.has("priors");
    this.#want(
      "scan",
      draws && game && descriptionOf(game.setting).scans ? key : "",
      async (signal) => {
        if (game && !insight.scan) insight.scan = await ask("scan", positionOf(game), { signal });
      },
    );
    this.#want("search", this.#searches() && game?.to_move ? key : "", async (signal) => {
      if (game && !insight.done) await this.#search("candidates", game, insight, signal);
    });
  }

  /**
   * Turns one kind of work to a position, or with "" to none, unless it is there already.
   * @param {"scan" | "search"} kind
   * @param {string} key
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #want(kind, key, work) {
    if (this.#asked[kind] === key) return;
    [this.#asked[kind], this.#failure] = [key, ""];
    if (kind === "search") this.#goingOn = undefined;
    const signal = this.#work[kind].restart();
    if (!key) return;
    const failure = await work(signal).catch(messageOf);
    if (signal.aborted) return;
    if (kind === "search") this.#goingOn = undefined;
    this.#failure = failure ?? this.#failure;
    this.#draw();
    this.#redraw();
  }

  /**
   * @param {"candidates" | "go-on"} route
   * @param {Game} game
   * @param {Insight} insight
   * @param {AbortSignal} signal
   */
  async #search(route, game, insight, signal) {
    for await (const analysis of follow(route, positionOf(game), signal)) {
      if (this.#goingOn) this.#goingOn.scans = analysis.scans;
      // Each search begins afresh, and is shown once it has overtaken the last or has ended.
      if (analysis.end || analysis.scans >= (insight.analysis?.scans ?? 0)) {
        insight.analysis = analysis;
      }
      this.#draw();
      this.#redraw();
    }
    insight.done = true;
  }

  #toggleGoingOn() {
    const [game, insight] = [this.#game, this.#insight()];
    if (!game || !insight) return;
    insight.done = true;
    if (this.#goingOn) {
      this.#work.search.restart();
      this.#goingOn = undefined;
    } else {
      this.#asked.search = "";
      this.#want("search", keyOf(game), (signal) => this.#search("go-on", game, insight, signal));
      this.#goingOn = { scans: 0 };
    }
    this.#draw();
  }

  #draw() {
    const analysis = this.#insight()?.analysis;
    const toMove = this.#game?.to_move;
    this.#findings.hidden = !this.#searches();
    say(this.#status, this.#describe());
    this.#list.show((this.#searches() && analysis?.candidates) || [], toMove ?? "dark");
    say(this.#goOn, this.#goingOn ? "Stop" : "Go on");
    // A long search that ended by itself would only end in the same place again.
    const isFinal = analysis?.end === "proven" || Boolean(analysis?.end && !analysis.as_board);
    reveal(this.#goOn, Boolean(toMove) && !isFinal, this.#list);
    say(this.#source, analysis ? sourceOf(analysis) : "");
  }

  #describe() {
    const [game, { analysis, done } = { done: false }] = [this.#game, this.#insight()];
    if (this.#failure || !game) return this.#failure;
    if (!game.to_move) return `The game is over. ${this.#whenOver}`;
    const proof = analysis?.candidates[0]?.proof;
    if (proof) return `Proven: ${proof.winner} wins within ${counted(proof.within, "turn")}.`;
    if (!analysis) return "Searching…";
    if (this.#goingOn && this.#goingOn.scans < analysis.scans) {
      return `Searching afresh: ${counted(this.#goingOn.scans, "scan")}…`;
    }
    const stop = done && !this.#goingOn ? "." : "…";
    return `${capitalised(game.to_move)}'s chances after ${counted(analysis.scans, "scan")}${stop}`;
  }
}

/** @param {Game | undefined} game */
function keyOf(game) {
  return game ? JSON.stringify(positionOf(game)) : "";
}

/** @param {import("./api.js").Analysis} analysis */
function sourceOf({ engine, as_board: asBoard, end }) {
  const sentences = [
    `By ${engine}.`,
    !asBoard && "This search is no longer the board's.",
    end === "full" && (asBoard ? "The chip's tree is full." : "Its tree has filled its memory."),
    end === "presumed" && "Every line that it tried ends the same way, but that is no proof.",
  ];
  return sentences.filter(Boolean).join(" ");
}
