// A person's game against one of the server's players.

import { GONE, Latest, ask, messageOf, whenServerReturns } from "./api.js";
import { Board } from "./board.js";
import { button, card, fill, html, reveal, row, say, stage } from "./dom.js";
import { EnginePanel } from "./engine.js";
import {
  COLOURS,
  cellsOf,
  chosenTurn,
  colourAt,
  counted,
  descriptionOf,
  isSwapTurn,
  positionOf,
  sizeOf,
  spaced,
  stonesToLay,
  withPoint,
  withTurn,
} from "./game.js";
import { NewGameForm } from "./new-game.js";
import { pairingRows } from "./players.js";
import { Rules } from "./rules.js";
import { ALL_TABS, THIS_TAB, download, recall, store } from "./storage.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./game.js").Position} Position */
/** @typedef {import("./new-game.js").Terms} Terms */

/** The level that searches as the study board's review does. */
const STUDY_LEVEL = "Hard";

export class Play {
  /** @type {Game | undefined} */
  #game;
  /** @type {Terms} */
  #terms = { player: 0, name: "", side: 0 };
  /** @type {"" | "starting" | "thinking"} */
  #busy = "";
  #shown = false;
  /** @type {import("./api.js").Finding | null} */
  #hint = null;
  /** @type {string | undefined} What was clicked while the server was away. It waits whole. */
  #held;
  #request = new Latest();
  /** Picks wait for the one before, so that two quick clicks make one turn. */
  #picks = Promise.resolve();
  /** What to do again once the server is back. */
  #resume = () => {};

  #board = new Board((point) => this.#pick(withPoint(point)));
  /** @type {EnginePanel} */
  #engine = new EnginePanel({
    name: "play",
    usual: [],
    whenOver: "Take back or Review to see candidates.",
    redraw: () => this.#drawBoard(),
    play: (turn) => this.#pick(() => turn),
  });
  #rules = new Rules();
  #players = html("div", { class: "pairing" });
  #status = html("p", { class: "status", role: "status" });
  #problem = html("p", { class: "problem", role: "alert" });
  #retry = button("Ask again", () => this.#carryOn(), { hidden: true });
  #swap = button("Swap", () => this.#pick(() => "swap-pieces"), { hidden: true });
  #hintButton = button("Hint", () => this.#toggleHint().catch((error) => this.#complain(error)));
  #form;

  /**
   * @param {import("./api.js").Site} site
   * @param {(game: Game) => void} review
   */
  constructor(site, review) {
    this.#form = new NewGameForm(site, () => this.#mayDiscard() && this.#startAnew());
    const actions = row(
      this.#retry,
      this.#swap,
      this.#hintButton,
      button("Take back", () => this.#takeBack()),
      button("Review", () => this.#game && review(this.#named(this.#game))),
      button("Save", () => this.#save().catch((error) => this.#complain(error))),
    );
    this.element = stage(
      this.#board.element,
      card("", this.#players, this.#status, this.#problem, actions, this.#rules.element),
      this.#form.element,
      this.#engine.element,
    );
    this.#board.show({ setting: this.#form.setting(), turns: [] });
    whenServerReturns(() => {
      if (this.#problem.textContent !== GONE) return;
      say(this.#problem, "");
      this.#resume();
    });
  }

  /** @param {import("./api.js").Site} site */
  offer(site) {
    this.#form.offer(site);
  }

  /** @param {boolean} shown */
  show(shown) {
    this.#shown = shown;
    if (shown && !this.#game && !this.#busy) this.#restore();
    this.#draw();
  }

  /**
   * Begins a game from a position of the study board, with the user to move.
   * @param {Game} game
   * @returns {boolean} False if the user would rather keep the game in progress.
   */
  playOn(game) {
    if (!game.to_move || !this.#mayDiscard()) return false;
    const side = COLOURS.indexOf(game.to_move) ^ Number(game.turns[1] === "swap-sides");
    this.#start(positionOf(game), { ...this.#form.terms(game.setting, STUDY_LEVEL), side });
    return true;
  }

  #restore() {
    const stored = recall("play");
    if (stored?.position?.turns?.length || stored?.position?.setup) {
      this.#terms = stored.terms;
      this.#advance(stored.position);
    } else {
      this.#startAnew();
    }
  }

  #mayDiscard() {
    const inProgress = recall("play")?.inProgress;
    return !inProgress || window.confirm("Give up the game in progress, and start another?");
  }

  #startAnew() {
    const setting = this.#form.setting();
    this.#start({ setting, turns: [] }, this.#form.terms(setting));
    this.#board.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * The game in progress gives way only once the opponent has shown that it can play the new one.
   * @param {Position} position
   * @param {Terms} terms
   */
  async #start(position, terms) {
    const game = await this.#await("starting", async (signal) => {
      const request = { ...position, player: await placeOf(terms, position, signal) };
      const start = await ask("game", position, { signal });
      return ask(isOpponents(start, terms) ? "reply" : "seat", request, { signal });
    });
    if (game) {
      this.#terms = terms;
      this.#take(game);
    } else if (this.#problem.textContent === GONE) {
      this.#resume = () => (this.#game ? this.#carryOn() : this.#restore());
    }
  }

  #carryOn() {
    if (this.#game) this.#advance(positionOf(this.#game));
  }

  /**
   * Moves to this position, and sets the opponent thinking if it is to move.
   * @param {Position} position
   * @param {string} [turn] The user's turn, if that is what leads there.
   */
  async #advance(position, turn) {
    this.#resume = () => this.#advance(position, turn);
    const game = await this.#await("", (signal) => ask("game", position, { signal }));
    this.#held = this.#problem.textContent === GONE ? turn : undefined;
    if (!game) return this.#draw();
    this.#take(game);
    if (!isOpponents(game, this.#terms)) return;
    const reply = this.#await("thinking", async (signal) => {
      const player = await placeOf(this.#terms, position, signal);
      return ask("reply", { ...position, player }, { signal });
    });
    reply.then((game) => game && this.#take(game));
  }

  /**
   * Gives nothing if the work fails, or if the user has asked for something else meanwhile.
   * @param {"" | "starting" | "thinking"} busy
   * @param {(signal: AbortSignal) => Promise<Game>} work
   */
  async #await(busy, work) {
    const signal = this.#request.restart();
    this.#busy = busy;
    say(this.#problem, "");
    if (busy) this.#draw();
    const outcome = await work(signal).catch(messageOf);
    if (signal.aborted) return undefined;
    this.#busy = "";
    if (typeof outcome !== "string") return outcome;
    say(this.#problem, outcome);
    this.#draw();
    return undefined;
  }

  /** @param {Game} game */
  #take(game) {
    if (!this.#isHintFor(game)) this.#hint = null;
    [this.#game, this.#held] = [game, undefined];
    const inProgress = game.to_move !== null && this.#ownTurns(game).length > 0;
    // A game that is over, or not begun, must not replace another tab's game in progress.
    const shared = recall("play", ALL_TABS);
    const isOwn = JSON.stringify(shared) === JSON.stringify(recall("play"));
    const places = inProgress || isOwn || !shared?.inProgress ? undefined : THIS_TAB;
    store("play", { terms: this.#terms, position: positionOf(game), inProgress }, places);
    this.#draw();
  }

  /**
   * A hint lasts while its turn is being laid, in either order.
   * @param {Game} game
   */
  #isHintFor(game) {
    if (!this.#hint || !this.#game) return false;
    const [before, now] = [this.#game, game].map((game) => JSON.stringify(withTurn(game, "")));
    const cells = (turn = "") => cellsOf(turn, sizeOf(game.setting));
    const [laid] = game.half_turn ? cells(game.turns.at(-1)) : [];
    return before === now && (laid === undefined || cells(this.#hint.turn).includes(laid));
  }

  /** @param {unknown} error */
  #complain(error) {
    if (this.#held === undefined) this.#resume = () => this.#carryOn();
    say(this.#problem, messageOf(error));
  }

  /** @param {import("./game.js").Choice} choice */
  #pick(choice) {
    if (this.#busy) return;
    this.#picks = this.#picks.then(async () => {
      const game = this.#game;
      if (this.#busy || !game?.to_move || isOpponents(game, this.#terms)) return;
      const turn = chosenTurn(game, choice, this.#held);
      await this.#advance(withTurn(game, turn), turn);
    });
  }

  /** @param {Game} game */
  #ownTurns(game) {
    const isOwn = (/** @type {number} */ index) =>
      colourAt(game, index) === ownColour(game.turns.slice(0, index), this.#terms);
    return [...game.turns.keys()].filter(isOwn);
  }

  #takeBack() {
    if (!this.#game || this.#busy === "starting") return;
    if (this.#held !== undefined) return void this.#carryOn();
    const last = this.#ownTurns(this.#game).at(-1);
    if (last === undefined) return;
    this.#advance({ ...positionOf(this.#game), turns: this.#game.turns.slice(0, last) });
  }

  async #toggleHint() {
    const game = this.#game;
    if (!game?.to_move || isOpponents(game, this.#terms)) return;
    const hint = this.#hint ? null : await ask("hint", positionOf(game));
    if (game !== this.#game) return;
    this.#hint = hint;
    this.#draw();
  }

  /**
   * @param {Game} game
   * @returns {Game}
   */
  #named(game) {
    const { name, side } = this.#terms;
    /** @type {(first: boolean) => [string, string]} */
    const pair = (first) => (first ? ["You", name] : [name, "You"]);
    const header = { ...game.header, names: pair(side === 0) };
    return { ...game, header, names: pair(ownColour(game.turns, this.#terms) === "dark") };
  }

  async #save() {
    if (!this.#game) return;
    const { names } = this.#named(this.#game).header;
    download(
      `${this.#game.setting.name}.sgf`,
      await ask("sgf", { ...positionOf(this.#game), names }),
    );
  }

  #drawBoard() {
    if (!this.#game) return;
    const { winning } = this.#game;
    if (this.#held !== undefined) this.#board.show(withTurn(this.#game, this.#held));
    else this.#board.show(this.#game, { ...this.#engine.marks(), hint: this.#hint?.turn, winning });
  }

  #draw() {
    const game = this.#game;
    say(this.#status, this.#busy === "starting" ? "Starting…" : game ? this.#describe(game) : "");
    this.#status.classList.toggle("thinking", this.#busy !== "");
    this.#rules.show(game?.setting ?? this.#form.setting());
    if (!game) return;
    const ownTurn = game.to_move !== null && !isOpponents(game, this.#terms);
    const maySwap = isSwapTurn(game) && game.setting.swap === true;
    this.#engine.look(game, this.#shown);
    this.#hintButton.setAttribute("aria-pressed", String(this.#hint !== null));
    this.#drawBoard();
    this.#board.invite(ownTurn && !this.#busy ? game.to_move : null);
    reveal(this.#swap, ownTurn && maySwap, this.#board);
    const isStuck = isOpponents(game, this.#terms) && !this.#busy && this.#problem.hasChildNodes();
    reveal(this.#retry, isStuck, this.#board);
    fill(this.#players, ...pairingRows(this.#named(game)));
  }

  /** @param {Game} game */
  #describe(game) {
    const { setting, turns, to_move: toMove, half_turn: halfTurn, winner } = game;
    const { name } = this.#terms;
    const own = ownColour(turns, this.#terms);
    if (!toMove) return winner ? (winner === own ? "You win." : `${name} wins.`) : "A draw.";
    if (toMove !== own) return this.#busy ? `${name} is thinking…` : `${name} is to move.`;
    if (this.#held) return `Waiting for the server, to play ${spaced(this.#held)}.`;
    if (this.#hint) return advice(this.#hint, own);
    if (halfTurn) return "Lay your second stone, or click the first to lift it.";
    const reply = turns.length > 0 ? `${name} ${deed(turns[turns.length - 1])}. ` : "";
    const goal = descriptionOf(setting).goals?.[COLOURS.indexOf(own)];
    const stones = stonesToLay(game) === 1 ? "one stone" : "two stones";
    return `${reply}Your turn: ${goal ?? `lay ${stones}`}.`;
  }
}

/** @param {string} turn */
function deed(turn) {
  if (turn === "swap-pieces") return "swapped, and took over your stone";
  return turn === "swap-sides" ? "swapped sides with you" : `played ${spaced(turn)}`;
}

/**
 * @param {string[]} turns
 * @param {Terms} terms
 */
function ownColour(turns, { side }) {
  return COLOURS[side ^ Number(turns[1] === "swap-sides")];
}

/**
 * @param {Game} game
 * @param {Terms} terms
 */
function isOpponents({ turns, to_move: toMove }, terms) {
  return toMove !== null && toMove !== ownColour(turns, terms);
}

/**
 * The opponent's place in the server's list, which may have changed since the game began.
 * @param {Terms} terms
 * @param {Position} position
 * @param {AbortSignal} signal
 */
async function placeOf({ player, name }, { setting }, signal) {
  const names = (await ask("setup", undefined, { signal })).players[setting.name];
  const place = names[player] === name ? player : names.indexOf(name);
  if (place >= 0) return place;
  const wanted = `${name ? `player named ${name}` : "opponent"} for ${descriptionOf(setting).title}`;
  throw new Error(
    `The server has no ${wanted}. Start sixfold serve with one, or begin a new game.`,
  );
}

/**
 * @param {import("./api.js").Finding} hint
 * @param {import("./game.js").Colour} own
 */
function advice({ turn, proof }, own) {
  const choice = turn.startsWith("swap") ? "Swap" : spaced(turn);
  if (!proof) return `Hint: try ${choice}.`;
  if (proof.winner !== own) return `Hint: try ${choice}, though the game is lost.`;
  return `Hint: ${choice} wins within ${counted(proof.within, "turn")}.`;
}
