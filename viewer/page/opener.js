// The window that opens a record, and lists its games and what is wrong with any.

import { Latest, ask, messageOf } from "./api.js";
import { button, dialog, field, fill, html, row } from "./dom.js";
import { GameList } from "./game-list.js";
import { HEX_SIZES } from "./new-game.js";
import { recall, store } from "./storage.js";

/** @typedef {import("./game.js").Game} Game */

const MOST_MEBIBYTES = 16;
/** A longer list would take the room in the browser's storage that the study needs. */
const MOST_STORED_GAMES = 1000;

export class Opener {
  /** @type {Blob | undefined} The file that was chosen, unless text has been typed since. */
  #file;
  #reading = new Latest();
  #open;

  #chooser = html("input", { type: "file", hidden: true, change: () => this.#choose() });
  #fileName = html("span", { class: "quiet" });
  #text = html("textarea", {
    rows: 2,
    "aria-label": "Record text",
    placeholder: "Or paste a record or a link: j10 i9k9 k10l10",
    input: () => this.#hold(undefined, ""),
  });
  #lists = html(
    "select",
    {},
    html("option", { value: "" }, "Connect6, or as they show"),
    ...HEX_SIZES.map((value) => html("option", { value }, `Hex, ${value}×${value}`)),
  );
  #problems = html("div", { class: "problem", role: "alert" });
  #list;

  /**
   * @param {import("./game.js").Setting} setting
   * @param {(game: Game) => boolean} open False if the user would rather keep what is on the board.
   */
  constructor(setting, open) {
    this.#open = open;
    this.#list = new GameList((game) => open(game) && this.element.close());
    this.#lists.value = setting.name === "hex" ? String(setting.size) : "";
    const read = button("Open", () => this.#read(), { class: "primary" });
    this.element = dialog(
      "Open a record",
      row(
        button("Choose a file…", () => this.#chooser.click()),
        this.#fileName,
        this.#chooser,
      ),
      this.#text,
      html("div", { class: "row spread ends" }, field("Move lists", this.#lists), read),
      this.#problems,
      this.#list.element,
    );
    this.#showGames(recall("games") ?? []);
  }

  async #choose() {
    const file = this.#chooser.files?.[0];
    if (!file) return;
    try {
      refuseIfLarge(file);
      this.#hold(new Blob([await file.arrayBuffer()]), file.name);
      await this.#read();
    } catch (error) {
      this.#complain([messageOf(error)]);
    }
    // Or choosing the same file again would be no change.
    this.#chooser.value = "";
  }

  /**
   * @param {Blob | undefined} file
   * @param {string} name
   */
  #hold(file, name) {
    this.#file = file;
    fill(this.#fileName, name);
    if (file) this.#text.value = "";
  }

  async #read() {
    const signal = this.#reading.restart();
    const bytes = this.#file ?? new Blob([this.#text.value]);
    const query = this.#lists.value ? `?hex=${this.#lists.value}` : "?any";
    try {
      if (!this.#file && !this.#text.value.trim())
        throw new Error("Choose a file, or paste a record.");
      refuseIfLarge(bytes);
      const { games, refusals, caveats } = await ask("records", bytes, { signal, query });
      this.#showGames(games);
      this.#list.element.scrollIntoView({ block: "nearest" });
      this.#complain([...refusals, ...caveats]);
      store("games", games.length <= MOST_STORED_GAMES ? games : []);
      const isOpen = games.length > 0 && this.#open(games[0]);
      if (isOpen && games.length === 1 && !this.#problems.hasChildNodes()) this.element.close();
    } catch (error) {
      if (!signal.aborted) this.#complain([messageOf(error)]);
    }
  }

  /** @param {Game[]} games */
  #showGames(games) {
    this.#list.show(games);
    this.#list.element.hidden = games.length === 0;
  }

  /** @param {string[]} messages */
  #complain(messages) {
    fill(this.#problems, ...messages.map((message) => html("p", {}, message)));
    this.#problems.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Blob} bytes */
function refuseIfLarge({ size }) {
  if (size <= MOST_MEBIBYTES * 2 ** 20) return;
  throw new Error(
    `The page opens up to ${MOST_MEBIBYTES} MiB. Split the file, or use sixfold analyse.`,
  );
}
