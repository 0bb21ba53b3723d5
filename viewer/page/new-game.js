// The choices that begin a game.

import { button, card, choices, dialog, field, fill, html } from "./dom.js";
import { GAMES, descriptionOf, sizesOf } from "./game.js";
import { recall, store } from "./storage.js";

/** @typedef {import("./game.js").Setting} Setting */
/** @typedef {{player: number, name: string, side: number}} Terms `side` is 0 to begin as dark. */

/** The choice of a game and its board. */
class BoardFields {
  game = html("select");
  #size = html("select");
  #swap = html("select", {}, ...choices(["Off", "On"]));
  fields = [field("Game", this.game), field("Size", this.#size), field("Swap rule", this.#swap)];

  /** @param {Setting} setting */
  constructor(setting) {
    this.game.addEventListener("change", () => this.#suit());
    this.offer(GAMES, setting.name);
    if (setting.size) this.#size.value = String(setting.size);
    this.#swap.selectedIndex = Number(setting.swap === true);
  }

  /** @param {typeof GAMES} games */
  offer(games, chosen = this.game.value) {
    fill(this.game, ...games.map(({ name, title }) => html("option", { value: name }, title)));
    if (games.some(({ name }) => name === chosen)) this.game.value = chosen;
    this.#suit();
  }

  /** @returns {Setting} */
  setting() {
    const { name, sizes, swaps } = descriptionOf({ name: this.game.value });
    const [size, swap] = [Number(this.#size.value), this.#swap.selectedIndex === 1];
    return { name, ...(sizes && { size }), ...(swaps && { swap }) };
  }

  #suit() {
    const game = descriptionOf({ name: this.game.value });
    const [, size, swap] = this.fields;
    [size.hidden, swap.hidden] = [!game.sizes, !game.swaps];
    if (!game.sizes) return;
    const [sizes, chosen] = [sizesOf(game), this.#size.value];
    fill(this.#size, ...choices(sizes));
    this.#size.value = sizes.includes(chosen) ? chosen : String(game.size);
  }
}

/**
 * The window that asks for an empty board.
 * @param {Setting} setting
 * @param {(setting: Setting) => boolean} begin
 */
export function newBoardDialog(setting, begin) {
  const board = new BoardFields(setting);
  const element = dialog(
    "New board",
    html("div", { class: "fields" }, ...board.fields),
    button("Begin", () => begin(board.setting()) && element.close(), { class: "primary" }),
  );
  return element;
}

export class NewGameForm {
  /** @type {import("./api.js").Site["players"]} */
  #players = {};
  /** The opponent that the user chose last. It is chosen again wherever it is offered. */
  #favourite = "";
  #board;
  #opponent = html("select", { change: () => (this.#favourite = this.#opponent.value) });
  #side = html("select", {}, ...choices(["Dark, first", "Light, second"]));

  /**
   * @param {import("./api.js").Site} site
   * @param {() => void} start
   */
  constructor(site, start) {
    const stored = recall("new-game");
    // The command line's game comes first whenever it is new.
    const isSameSite = JSON.stringify(stored?.offered) === JSON.stringify(site.setting);
    this.#board = new BoardFields(isSameSite ? stored.setting : site.setting);
    this.#favourite = stored?.name ?? "";
    this.#side.selectedIndex = Number(stored?.side === 1);
    this.#board.game.addEventListener("change", () => this.#listOpponents());
    this.offer(site);

    const [game, ...boardFields] = this.#board.fields;
    const fields = [
      game,
      field("Opponent", this.#opponent),
      field("Side", this.#side),
      ...boardFields,
    ];
    const change = () => {
      const [name, side] = [this.#favourite, this.#side.selectedIndex];
      store("new-game", { offered: site.setting, setting: this.setting(), name, side });
    };
    this.element = card(
      "New game",
      html("div", { class: "fields", change }, ...fields),
      button("Start", start, { class: "primary" }),
    );
  }

  /** @param {import("./api.js").Site} site */
  offer({ players }) {
    if (JSON.stringify(players) === JSON.stringify(this.#players)) return;
    this.#players = players;
    this.#board.offer(GAMES.filter(({ name }) => players[name]?.length));
    this.#listOpponents();
  }

  setting() {
    return this.#board.setting();
  }

  /**
   * The chosen opponent or, in another game than the chosen one, its namesake or the first.
   * @param {Setting} setting
   * @param {string} usual The opponent for a user who has never chosen one.
   * @returns {Terms}
   */
  terms({ name: game }, usual = "") {
    const names = this.#players[game];
    const isChosen = this.#favourite && game === this.setting().name;
    const player = Math.max(
      0,
      isChosen ? this.#opponent.selectedIndex : names.indexOf(this.#favourite || usual),
    );
    return { player, name: names[player] ?? "", side: this.#side.selectedIndex };
  }

  #listOpponents() {
    const names = this.#players[this.setting().name];
    fill(this.#opponent, ...names.map((value) => html("option", { value }, value)));
    this.#opponent.selectedIndex = Math.max(0, names.indexOf(this.#favourite));
  }
}
