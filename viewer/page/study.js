// The study board: any game, with variations, comments, set-up positions and the engine's view.

import { GONE, ask, messageOf, whenServerReturns } from "./api.js";
import { Board } from "./board.js";
import { button, card, fill, html, reveal, row, say, stage } from "./dom.js";
import { EnginePanel } from "./engine.js";
import { colourAt, isSwapTurn } from "./game.js";
import { newBoardDialog } from "./new-game.js";
import { Opener } from "./opener.js";
import { playerRows } from "./players.js";
import { ReviewPanel, statedWinner } from "./review.js";
import { Rules } from "./rules.js";
import { SetUpBar } from "./set-up.js";
import { stepper } from "./stepper.js";
import { download, recall, store } from "./storage.js";
import { Node, Tree } from "./tree.js";
import { TreeView } from "./tree-view.js";

/** @typedef {import("./game.js").Game} Game */

export class Study {
  #tree = blank({ name: "connect6" });
  #current = this.#tree.root;
  /** The record's own words for its event and its result. */
  #caption = "";
  /** Whether there are changes that no file has. */
  #unsaved = false;
  /** @type {Node | undefined} A first stone that is only tried, and goes when the user moves on. */
  #tried;
  #shown = false;
  /** Changes wait for the one before, so that two quick clicks make one turn. */
  #changes = Promise.resolve();

  #board = new Board((point) => this.#pick(point));
  /** @type {EnginePanel} */
  #engine = new EnginePanel(
    "study",
    ["candidates", "threats"],
    () => this.#drawBoard(),
    (turn) => this.#change(() => this.#play(() => turn)),
  );
  #review = new ReviewPanel(
    (node) => this.#goTo(node),
    () => this.#treeView.draw(this.#tree, this.#current),
  );
  #treeView = new TreeView((node) => this.#goTo(node));
  #setUp = new SetUpBar(
    () => this.#drawBoard(),
    (setup) => this.#change(() => this.#finishSetUp(setup)),
  );
  #rules = new Rules();
  #players = html("div", { class: "pairing" });
  #result = html("p", { class: "result" });
  #place = html("output", { class: "place" });
  #problem = html("p", { class: "problem", role: "alert" });
  #comment = html("textarea", {
    rows: 1,
    "aria-label": "Comment",
    placeholder: "Comment on this position",
    input: () => this.#writeComment(),
  });
  #swap = button("Swap", () => this.#change(() => this.#takeSwap()));
  #promote = button("Make main line", () => this.#makeMain());
  #delete = button("Delete", () => this.#deleteTurn(), {
    title: "Delete this turn and all after it",
  });
  #setUpButton = button("Set up", () => this.#beginSetUp());
  #controls;

  /**
   * @param {import("./api.js").Site} site
   * @param {(game: Game) => void} playOn
   */
  constructor(site, playOn) {
    const opener = new Opener(site.setting, (game) => this.open(game)).element;
    const fresh = newBoardDialog(site.setting, (setting) => this.#replace(blank(setting), ""));
    const steps = stepper(this.#place, {
      first: () => this.#goTo(this.#tree.root),
      back: () => this.#goTo(this.#current.parent),
      forward: () => this.#goTo(this.#current.next()),
      last: () => this.#goTo(this.#current.end()),
      above: () => this.#goTo(this.#current.sibling(-1)),
      below: () => this.#goTo(this.#current.sibling(1)),
    });
    const actions = row(
      button("Open…", () => opener.showModal()),
      button("New…", () => fresh.showModal()),
      this.#setUpButton,
      button("Save", () => this.#change(() => this.#save())),
      button("Play on", () => this.#change(() => this.#playOn(playOn))),
      this.#swap,
    );
    this.#controls = html("div", { class: "stack" }, steps, actions);
    const head = card(
      "",
      this.#players,
      this.#result,
      this.#controls,
      this.#setUp.element,
      this.#problem,
    );
    const notes = html("div", { class: "row notes" }, this.#comment, this.#promote, this.#delete);
    const turns = card("", this.#treeView.element, notes, this.#rules.element);
    const columns = [
      [head, this.#engine.element],
      [this.#review.element, turns],
    ];
    const view = stage(
      this.#board.element,
      ...columns.map((cards) => html("div", { class: "stack" }, ...cards)),
    );
    this.element = html("div", { class: "study" }, view, opener, fresh);
    this.#restore(site.setting);
    whenServerReturns(() => this.#problem.textContent === GONE && this.#goTo(this.#current));
  }

  /** @param {boolean} shown */
  show(shown) {
    this.#shown = shown;
    this.#draw();
    if (shown) this.#review.resume();
    else this.#review.pause();
  }

  /**
   * @param {Game} game
   * @returns {boolean} False if the user would rather keep what is on the board.
   */
  open(game) {
    const result = game.to_move ? "" : game.result;
    return this.#replace(Tree.of(game), [game.label, result].filter(Boolean).join(" · "));
  }

  /** @param {import("./game.js").Setting} setting */
  #restore(setting) {
    try {
      const { setting, tree, current, caption, unsaved } = recall("study");
      const restored = new Tree(setting, tree);
      this.#adopt(restored, restored.nodes()[current], caption, unsaved);
    } catch {
      const tree = blank(setting);
      this.#adopt(tree, tree.root, "", false);
    }
  }

  /**
   * @param {Tree} tree
   * @param {string} caption
   */
  #replace(tree, caption) {
    if (this.#unsaved && !window.confirm("Discard your unsaved variations and comments?"))
      return false;
    // A puzzle opens at its question, and a game at its end.
    this.#adopt(tree, tree.root.setup ? tree.root : tree.root.end(), caption, false);
    return true;
  }

  /**
   * @param {Tree} tree
   * @param {Node} current
   * @param {string} caption
   * @param {boolean} unsaved
   */
  #adopt(tree, current, caption, unsaved) {
    [this.#tree, this.#current, this.#caption, this.#unsaved] = [tree, current, caption, unsaved];
    this.#tried = undefined;
    this.#closeSetUp();
    this.#treeView.draw(tree, current);
    this.#goTo(current);
    this.#review.begin();
  }

  /** @param {Node | undefined} node */
  #goTo(node) {
    if (!node || this.#setUp.isOpen() || !this.#tree.has(node)) return;
    const tried = this.#tried;
    if (tried && tried !== node) {
      this.#tried = undefined;
      if (!tried.comment && tried.children.length === 0) tried.remove();
      this.#treeView.draw(this.#tree, node);
    }
    this.#current = node;
    for (const step of node.ancestry()) if (step.parent) step.parent.followed = step;
    say(this.#problem, "");
    this.#keep();
    this.#draw();
    if (node.game) return;
    this.#judge(node).then(
      () => this.#draw(),
      (error) => say(this.#problem, messageOf(error)),
    );
  }

  /** @param {Node} node */
  async #judge(node) {
    const position = this.#tree.positionAt(node);
    const game = node.game ?? (await ask("game", position));
    // The node's turn may have got its second stone meanwhile.
    if (position.turns.at(-1) === node.turn) node.game = game;
    return game;
  }

  /** @param {() => Promise<void>} change */
  #change(change) {
    this.#changes = this.#changes
      .then(change)
      .catch((error) => say(this.#problem, messageOf(error)));
  }

  /** @param {Node} current Where to go, now that the tree has changed. */
  #changed(current) {
    this.#unsaved = true;
    this.#treeView.draw(this.#tree, current);
    this.#goTo(current);
  }

  #keep() {
    const [tree, caption, unsaved] = [this.#tree, this.#caption, this.#unsaved];
    const current = tree.nodes().indexOf(this.#current);
    const isKept = store("study", {
      setting: tree.setting,
      tree: tree.stored(),
      current,
      caption,
      unsaved,
    });
    if (!isKept && unsaved)
      say(this.#problem, "The browser cannot keep this study; save it before you leave.");
  }

  /** @param {string} point */
  #pick(point) {
    if (this.#setUp.isOpen()) this.#setUp.pick(point);
    else this.#change(() => this.#play((first) => (first === point ? "" : first + point)));
  }

  /** @param {(firstStone: string) => string} turnAfter Gives "" to lift the first stone again. */
  async #play(turnAfter) {
    const node = this.#current;
    const half = (await this.#judge(node)).half_turn ? node : undefined;
    const [parent, turn] = [half?.parent ?? node, turnAfter(half?.turn ?? "")];
    const known = turn ? parent.childWith(turn) : parent;
    if (known) return this.#goTo(known);

    const before = this.#tree.positionAt(parent);
    const game = await ask("game", { ...before, turns: [...before.turns, turn] });
    if (node !== this.#current) return;
    const completes = half?.children.length === 0;
    const child = completes ? half : new Node(parent, {});
    // A first stone that wins needs no second, and the server has dropped it.
    Object.assign(child, { turn: game.turns.at(-1), game, value: null });
    this.#tried = game.half_turn ? child : undefined;
    if (game.half_turn) {
      this.#treeView.draw(this.#tree, child);
      this.#goTo(child);
    } else {
      if (child.isOnMainLine()) this.#forgetResult();
      this.#changed(child);
    }
  }

  /** A record does not say whether its game had the swap rule, so the user's swap settles that. */
  async #takeSwap() {
    const { setting } = this.#tree;
    if (setting.name === "hex") this.#tree.setting = { ...setting, swap: true };
    this.#current.game = undefined;
    await this.#play(() => "swap-pieces");
  }

  /** The record's result belongs to the end of the main line that it came with. */
  #forgetResult() {
    this.#tree.header.result = "";
    this.#caption = "";
  }

  #makeMain() {
    this.#current.promote();
    this.#forgetResult();
    this.#changed(this.#current);
  }

  #deleteTurn() {
    const node = this.#current;
    const { parent } = node;
    if (!parent || this.#setUp.isOpen()) return;
    if (node.children.length > 0 && !window.confirm("Delete this turn and all that follow it?"))
      return;
    if (node.isOnMainLine()) this.#forgetResult();
    node.remove();
    this.#changed(parent);
  }

  #writeComment() {
    this.#current.comment = this.#comment.value;
    this.#unsaved = true;
    this.#treeView.mark(this.#current);
    this.#keep();
  }

  #beginSetUp() {
    const position = this.#tree.positionAt(this.#current);
    this.#setUp.begin(
      position,
      this.#current.game?.to_move ?? colourAt(position, position.turns.length),
    );
    this.#controls.hidden = true;
    this.#draw();
  }

  #closeSetUp() {
    this.#controls.hidden = false;
    reveal(this.#setUp.element, false, this.#setUpButton);
  }

  /** @param {import("./game.js").SetUp} [setup] */
  async #finishSetUp(setup) {
    const game = setup && (await ask("game", { setting: this.#tree.setting, setup, turns: [] }));
    this.#closeSetUp();
    if (!game) return this.#goTo(this.#current);
    // A position that nothing follows yet is changed where it stands.
    const isBare = !this.#current.turn && this.#current.children.length === 0;
    const node = isBare ? this.#current : new Node(this.#current, {});
    if (node.isOnMainLine()) this.#forgetResult();
    this.#changed(Object.assign(node, { setup, game }));
  }

  async #save() {
    const { setting } = this.#tree;
    download(
      `${setting.name}-study.sgf`,
      await ask("tree", { setting, tree: this.#tree.stored() }),
    );
    this.#unsaved = false;
    this.#keep();
  }

  /** @param {(game: Game) => void} playOn */
  async #playOn(playOn) {
    const game = await this.#judge(this.#current);
    if (!game.to_move) throw new Error("The game is over here. Step back to play on.");
    playOn(game);
  }

  #drawBoard() {
    const { setting } = this.#tree;
    const { game } = this.#current;
    if (this.#setUp.isOpen()) {
      this.#board.show({ setting, setup: this.#setUp.setup(), turns: [] });
      this.#board.invite(this.#setUp.colour());
    } else {
      this.#board.show(this.#tree.positionAt(this.#current), {
        ...this.#engine.marks(),
        winning: game?.winning,
      });
      this.#board.invite(game?.to_move ?? null);
    }
  }

  #draw() {
    const [tree, node] = [this.#tree, this.#current];
    const position = tree.positionAt(node);
    const [first = "", second = ""] = tree.header.names;
    /** @type {[string, string]} */
    const names = tree.isSwappedAt(node) ? [second, first] : [first, second];
    const winner = node.game?.winner ?? statedWinner(tree, node) ?? null;
    this.#engine.look(this.#shown && !this.#setUp.isOpen() ? node.game : undefined);
    this.#drawBoard();
    this.#review.show(tree, node);
    this.#treeView.mark(node);
    this.#rules.show(tree.setting);
    fill(
      this.#players,
      ...playerRows({ names, winner, to_move: winner ? null : (node.game?.to_move ?? null) }),
    );
    say(this.#result, this.#caption);
    say(
      this.#place,
      `${node.isOnMainLine() ? "Turn" : "Variation, turn"} ${position.turns.length} of ${node.line().length - 1}`,
    );
    if (this.#comment.value !== node.comment) this.#comment.value = node.comment;
    reveal(this.#swap, isSwapTurn(position), this.#board);
    reveal(this.#promote, !node.isOnMainLine(), this.#treeView);
    reveal(this.#delete, node.parent !== undefined, this.#treeView);
  }
}

/** @param {import("./game.js").Setting} setting */
function blank(setting) {
  return Tree.of({ setting, header: { names: ["", ""] }, turns: [] });
}
