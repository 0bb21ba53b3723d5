// Games to choose from, with a search. It may be updated while it is being read.

import { button, html, reveal, say } from "./dom.js";
import { pairingOf } from "./game.js";

/** @typedef {import("./game.js").Game} Game */

const GAMES_AT_A_TIME = 100;

export class GameList {
  /** @type {{game: Game, texts: string[], key: string}[]} */
  #entries = [];
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #most = GAMES_AT_A_TIME;
  #open;

  #search = html("input", {
    type: "search",
    placeholder: "Find a player or a round",
    "aria-label": "Find a player or a round",
    input: () => this.#draw(GAMES_AT_A_TIME),
  });
  #list = html("div", { class: "games" });
  #more = button("", () => this.#draw(this.#most + GAMES_AT_A_TIME));
  #none = html("p", { class: "quiet" });

  element = html("div", { class: "game-list" }, this.#search, this.#list, this.#none, this.#more);

  /** @param {(game: Game) => void} open */
  constructor(open) {
    this.#open = open;
  }

  /**
   * Rows that are there already stay, and with them the search, the focus and the place.
   * @param {Game[]} games
   */
  show(games) {
    /** @type {Map<string, number>} */
    const seen = new Map();
    this.#entries = games.map((game, n) => {
      const texts = [game.label || `Game ${n + 1}`, pairingOf(game), game.result];
      const twins = (seen.get(texts.join()) ?? 0) + 1;
      seen.set(texts.join(), twins);
      return { game, texts, key: `${texts.join()} ${twins}` };
    });
    this.#draw(this.#most);
  }

  /** @param {number} most */
  #draw(most) {
    this.#most = most;
    const isWanted = matcher(this.#search.value);
    const found = this.#entries.filter(({ texts }) => isWanted(texts.join(" ")));
    const rows = new Map(
      found
        .slice(0, most)
        .map(({ texts, key }) => [key, this.#rows.get(key) ?? this.#row(texts, key)]),
    );
    for (const [key, old] of this.#rows) if (!rows.has(key)) old.remove();
    let next = this.#list.firstElementChild;
    for (const wanted of rows.values()) {
      if (wanted === next) next = wanted.nextElementSibling;
      else this.#list.insertBefore(wanted, next);
    }
    this.#rows = rows;
    say(this.#none, found.length > 0 ? "" : "No game matches.");
    say(this.#more, `${found.length - rows.size} more…`);
    reveal(this.#more, found.length > rows.size, this.#search);
  }

  /**
   * @param {string[]} texts
   * @param {string} key
   */
  #row(texts, key) {
    const element = button("", () => {
      const entry = this.#entries.find((entry) => entry.key === key);
      if (entry) this.#open(entry.game);
    });
    element.append(...texts.map((text) => html("span", {}, text)));
    return element;
  }
}

/**
 * Every word must be found. A number goes with the word before it, and must be found whole, so that
 * "match 1" finds neither match 12 nor game 1. "Semi-finals" finds each semi-final.
 * @param {string} query
 */
function matcher(query) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[\s,-]+/g, " ");
  const terms = plain(query).match(/[^ ]+( \d+(?![^ ]))?/g) ?? [];
  const wanted = terms.map((term) =>
    /^([^ ]+ )?\d+$/.test(term) ? ` ${term} ` : term.replace(/(?<=...)s$/, ""),
  );
  return (/** @type {string} */ text) => wanted.every((term) => ` ${plain(text)} `.includes(term));
}
