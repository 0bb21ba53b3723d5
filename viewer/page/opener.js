// The window that opens a record, and lists a file's games and what is wrong with any.

import { Latest, messageOf, whenServerReturns } from "./api.js";
import { Collection } from "./collection.js";
import { button, dialog, field, fill, html, row, say } from "./dom.js";
import { GAMES, counted, descriptionOf, sizesOf } from "./game.js";
import { GameList } from "./game-list.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {{collection: string, number: number}} Origin A game's file, and its place there. */

const MOST_MEBIBYTES = 64;

export class Opener {
  /** @type {{bytes: Blob, name: string} | undefined} Unless text has been typed since. */
  #file;
  /** @type {Collection | undefined} The last file of many games. It outlasts single ones. */
  #collection;
  /** @type {Origin | undefined} */
  #marked;
  #work = new Latest();
  #open;
  #listed;

  #chooser = html("input", { type: "file", hidden: true, change: () => this.#choose() });
  #fileName = html("span", { class: "quiet" });
  #text = html("textarea", {
    rows: 2,
    "aria-label": "Record text",
    placeholder: "Or paste a record or a link: j10 i9k9 k10l10",
    input: () => this.#hold(undefined),
  });
  #lists = html(
    "select",
    {},
    html("option", { value: "" }, `${GAMES[0].title}, or as they show`),
    ...GAMES.filter((game) => game.sizes).flatMap((game) =>
      sizesOf(game).map((value) => html("option", { value }, `${game.title}, ${value}×${value}`)),
    ),
  );
  #progress = html("p", { class: "quiet thinking", role: "status" });
  #problems = html("div", { class: "problem", role: "alert" });
  #listName = html("span", { class: "quiet" });
  #listHead = html(
    "div",
    { class: "row heading" },
    this.#listName,
    button("Put away", () => Collection.forget().then(() => this.#list(undefined))),
  );
  /** @type {GameList<import("./game-list.js").Listed & {number: number}>} */
  #games = new GameList(({ number }) => this.#try((signal) => this.#pick(number, signal)));

  /**
   * @param {import("./game.js").Setting} setting
   * @param {(game: Game, origin: Origin) => boolean} open False if the user would rather not.
   * @param {(collection: Collection | undefined) => void} listed Told of each file of many games.
   */
  constructor(setting, open, listed) {
    this.#open = open;
    this.#listed = listed;
    this.#lists.value = descriptionOf(setting).sizes ? String(setting.size) : "";
    const read = button("Open", () => this.#try((signal) => this.#read(signal)), {
      class: "primary",
    });
    this.element = dialog(
      "Open a record",
      row(
        button("Choose a file…", () => this.#chooser.click()),
        this.#fileName,
        this.#chooser,
      ),
      this.#text,
      html("div", { class: "row spread ends" }, field("Move lists", this.#lists), read),
      this.#progress,
      this.#problems,
      this.#listHead,
      this.#games.element,
    );
    this.#list(undefined);
    this.#recall();
    whenServerReturns(() => this.#collection || this.#recall());
  }

  show() {
    this.element.showModal();
    this.#games.revealMarked();
  }

  /** @param {Origin | undefined} origin Of the game that is on the board. */
  mark(origin) {
    this.#marked = origin;
    const listing = this.#collection?.listing;
    const games = listing?.id === origin?.collection ? listing?.games : [];
    this.#games.mark(games?.find(({ number }) => number === origin?.number));
  }

  async #recall() {
    const collection = await Collection.recall().catch(() => undefined);
    if (collection && !this.#collection) this.#list(collection);
  }

  async #choose() {
    const file = this.#chooser.files?.[0];
    if (!file) return;
    await this.#try(async (signal) => {
      refuseIfLarge(file);
      this.#hold({ bytes: new Blob([await file.arrayBuffer()]), name: file.name });
      await this.#read(signal);
    });
    // Or choosing the same file again would be no change.
    this.#chooser.value = "";
  }

  /** @param {{bytes: Blob, name: string} | undefined} file */
  #hold(file) {
    this.#file = file;
    fill(this.#fileName, file?.name);
    if (file) this.#text.value = "";
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  async #try(work) {
    const signal = this.#work.restart();
    say(this.#progress, "Reading…");
    await work(signal).catch((error) => signal.aborted || this.#complain([messageOf(error)]));
    if (!signal.aborted) say(this.#progress, "");
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    if (!this.#file && !this.#text.value.trim())
      throw new Error("Choose a file, or paste a record.");
    const file = this.#file ?? { bytes: new Blob([this.#text.value]), name: "The pasted text" };
    refuseIfLarge(file.bytes);
    const collection = await Collection.read({ ...file, hex: this.#lists.value }, signal);
    const { games, refusals, caveats } = collection.listing;
    if (games.length > 1) {
      await collection.keep();
      this.#list(collection);
    }
    const problems = [...refusals, ...caveats];
    if (games.length > 0) {
      const { isOpen, caveat } = await this.#fetch(collection, games[0].number, signal);
      if (caveat && !problems.includes(caveat)) problems.push(caveat);
      if (isOpen && games.length === 1 && problems.length === 0) this.element.close();
    }
    this.#games.element.scrollIntoView({ block: "nearest" });
    this.#complain(problems);
  }

  /**
   * @param {number} number
   * @param {AbortSignal} signal
   */
  async #pick(number, signal) {
    if (!this.#collection) return;
    const { isOpen, caveat } = await this.#fetch(this.#collection, number, signal);
    if (caveat) this.#complain([caveat]);
    else if (isOpen) this.element.close();
  }

  /**
   * @param {Collection} collection
   * @param {number} number
   * @param {AbortSignal} signal
   */
  async #fetch(collection, number, signal) {
    const { game, caveat } = await collection.ask("record", { number }, signal);
    return { isOpen: this.#open(game, { collection: collection.listing.id, number }), caveat };
  }

  /** @param {Collection | undefined} collection */
  #list(collection) {
    const games = collection?.listing.games ?? [];
    this.#collection = collection;
    if (collection)
      say(this.#listName, `${collection.source.name}: ${counted(games.length, "game")}`);
    this.#games.show(games);
    this.#games.element.hidden = this.#listHead.hidden = !collection;
    this.mark(this.#marked);
    this.#listed(collection);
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
