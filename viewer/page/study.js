// The study board: any game, with variations, comments, set-up positions and the engine's view.

import { GONE, ask, messageOf, whenServerReturns } from "./api.js";
import { Board } from "./board.js";
import { button, card, fill, html, reveal, row, say, stage } from "./dom.js";
import { Editor } from "./editor.js";
import { EnginePanel } from "./engine.js";
import { ExplorerPanel } from "./explorer.js";
import { isSwapTurn, chosenTurn, setUpOf, withPoint, withTurn } from "./game.js";
import { newBoardDialog } from "./new-game.js";
import { NotesPanel } from "./notes.js";
import { Opener } from "./opener.js";
import { pairingRows } from "./players.js";
import { ReviewPanel } from "./review.js";
import { SetUpBar } from "./set-up.js";
import { Shelf, hasWork } from "./shelf.js";
import { ShelfView } from "./shelf-view.js";
import { stepper } from "./stepper.js";
import { download } from "./storage.js";
import { Tree } from "./tree.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./opener.js").Origin} Origin */
/** @typedef {import("./shelf.js").KeptStudy} KeptStudy */
/** @typedef {import("./tree.js").Node} Node */

export class Study {
  #editor;
  /** @type {Origin | undefined} */
  #origin;
  /** @type {string | undefined} What was clicked while the server was away. It waits whole. */
  #held;
  #shown = false;
  /** Changes wait for the one before, so that two quick clicks make one turn. */
  #changes = Promise.resolve();

  /** @type {Shelf} */
  #shelf = new Shelf(() => this.#shelfView.draw());
  #shelfView = new ShelfView(this.#shelf, (study) => this.#takeUp(study));
  #board = new Board((point) => this.#pick(point));
  /** @type {EnginePanel} */
  #engine = new EnginePanel({
    name: "study",
    usual: ["candidates", "threats"],
    whenOver: "Step back to see candidates.",
    redraw: () => this.#drawBoard(),
    play: (turn) => this.#play(() => turn),
  });
  /** @type {ExplorerPanel} */
  #explorer = new ExplorerPanel(
    () => this.#drawBoard(),
    (turn) => this.#play(() => turn),
    () => this.#opener.show(),
  );
  #review = new ReviewPanel(
    (node) => this.#goTo(node),
    (remarks) => this.#notes.remark(remarks),
  );
  #notes = new NotesPanel(
    (node) => this.#goTo(node),
    (edit) => this.#edit(edit),
  );
  #setUp = new SetUpBar(
    () => this.#settle(),
    (setup) => this.#change(() => this.#finishSetUp(setup)),
  );
  #opener;
  #players = html("div", { class: "pairing" });
  #result = html("p", { class: "result" });
  #place = html("output", { class: "place" });
  #problem = html("p", { class: "problem", role: "alert" });
  #swap = button("Swap", () => this.#play(() => "swap-pieces"));
  #setUpButton = button("Set up", () => this.#change(() => this.#beginSetUp()));
  #controls;

  /**
   * @param {import("./api.js").Site} site
   * @param {(game: Game) => void} playOn
   */
  constructor(site, playOn) {
    this.#editor = editorOf(Tree.blank(site.setting));
    this.#opener = new Opener(
      site.setting,
      (game, origin) => this.open(game, origin),
      (collection) => this.#explorer.use(collection),
    );
    const fresh = newBoardDialog(site.setting, (setting) =>
      this.#replace(editorOf(Tree.blank(setting))),
    );
    const step = (/** @type {(current: Node) => Node | undefined} */ to) => () =>
      this.#goTo(to(this.#editor.current));
    const steps = stepper(this.#place, {
      first: step(() => this.#editor.tree.root),
      back: step((node) => node.parent),
      forward: step((node) => node.next()),
      last: step((node) => (node.isEnd() ? node : node.last().anchor())),
      above: step((node) => node.sibling(-1)),
      below: step((node) => node.sibling(1)),
    });
    const actions = row(
      button("Open…", () => this.#opener.show()),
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
    const columns = [
      [head, this.#shelfView.element, this.#engine.element],
      [this.#review.element, this.#notes.element, this.#explorer.element],
    ];
    const view = stage(
      this.#board.element,
      ...columns.map((cards) => html("div", { class: "stack" }, ...cards)),
    );
    this.element = html("div", { class: "study" }, view, this.#opener.element, fresh);
    this.#takeUp(this.#shelf.own);
    whenServerReturns(() => {
      if (this.#held !== undefined) this.#play((held) => held);
      else if (this.#problem.textContent === GONE) this.#change(async () => {});
    });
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
   * @param {Origin} [origin]
   * @returns {boolean} False if the user would rather keep what is on the board.
   */
  open(game, origin) {
    const editor = editorOf(Tree.of(game));
    editor.caption = [game.label, !game.to_move && game.result].filter(Boolean).join(" · ");
    return this.#replace(editor, origin);
  }

  /**
   * @param {Editor} editor
   * @param {Origin} [origin]
   */
  #replace(editor, origin) {
    const question = "Discard your unsaved variations and comments?";
    if (hasWork(this.#shelf.own) && !window.confirm(question)) return false;
    this.#adopt(editor, { origin });
    return true;
  }

  /** @param {KeptStudy | undefined} study The one on the board stays on the shelf. */
  #takeUp(study) {
    const editor = editorOf(Tree.blank(this.#editor.tree.setting));
    if (study) editor.restore(study);
    this.#shelf.own = study;
    this.#adopt(editor, study ?? {});
  }

  /**
   * @param {Editor} editor
   * @param {Pick<KeptStudy, "origin" | "draft">} rest
   */
  #adopt(editor, { origin, draft }) {
    [this.#editor, this.#origin, this.#held] = [editor, origin, undefined];
    this.#opener.mark(origin);
    this.#showSetUp(draft);
    this.#review.clear();
    say(this.#problem, "");
    this.#settle();
    this.#review.begin(editor.current.trunk());
  }

  /** @param {Node | undefined} node */
  #goTo(node) {
    if (node) this.#edit((editor) => editor.goTo(node));
  }

  /** @param {(editor: Editor) => void} edit One that needs no server. */
  #edit(edit) {
    if (this.#setUp.isOpen()) return;
    edit(this.#editor);
    this.#held = undefined;
    say(this.#problem, "");
    this.#settle();
  }

  /** @param {() => Promise<void>} change */
  #change(change) {
    this.#changes = this.#changes.then(async () => {
      say(this.#problem, (await change().catch(messageOf)) ?? "");
      this.#settle();
    });
  }

  /** Keeps the study as it now is, and shows it. */
  #settle() {
    const editor = this.#editor;
    const draft = this.#setUp.isOpen() ? this.#setUp.setup() : undefined;
    const study = { ...editor.stored(), origin: this.#origin, draft };
    if (!this.#shelf.keep(study) && hasWork(study))
      say(this.#problem, "The browser cannot keep this study; save it before you leave.");
    this.#shelfView.draw();
    this.#draw();
    if (editor.current.anchor().game) return;
    editor.judged().then(
      () => this.#draw(),
      (error) => say(this.#problem, messageOf(error)),
    );
  }

  /** @param {string} point */
  #pick(point) {
    // A change that is still waiting may begin or end the set-up.
    this.#change(async () =>
      this.#setUp.isOpen() ? this.#setUp.pick(point) : this.#lay(withPoint(point)),
    );
  }

  /** @param {import("./game.js").Choice} choice */
  #play(choice) {
    this.#change(() => this.#lay(choice));
  }

  /** @param {import("./game.js").Choice} choice */
  async #lay(choice) {
    const turn = chosenTurn(await this.#editor.judged(), choice, this.#held);
    this.#held = undefined;
    await this.#editor.play(turn).catch((error) => {
      if (messageOf(error) === GONE) this.#held = turn;
      throw error;
    });
  }

  async #beginSetUp() {
    this.#showSetUp(setUpOf(await this.#editor.judged()));
  }

  /** @param {import("./game.js").SetUp} [setup] */
  async #finishSetUp(setup) {
    if (setup) await this.#editor.setUp(setup);
    this.#showSetUp(undefined);
  }

  /** @param {import("./game.js").SetUp | undefined} setup */
  #showSetUp(setup) {
    this.#controls.hidden = this.#notes.element.inert = setup !== undefined;
    if (setup) this.#setUp.begin(setup);
    else reveal(this.#setUp.element, false, this.#setUpButton);
  }

  async #save() {
    const editor = this.#editor;
    const [setting, tree] = [editor.tree.settingFor(), editor.tree.stored()];
    download(`${setting.name}-study.sgf`, await ask("tree", { setting, tree }));
    // A comment may have been typed meanwhile.
    editor.unsaved = JSON.stringify(editor.tree.stored()) !== JSON.stringify(tree);
  }

  /** @param {(game: Game) => void} playOn */
  async #playOn(playOn) {
    const game = await this.#editor.judged();
    if (!game.to_move) throw new Error("The game is over here. Step back to play on.");
    playOn(game);
  }

  #drawBoard() {
    const { tree, current } = this.#editor;
    const { game } = current.anchor();
    if (this.#setUp.isOpen()) {
      this.#board.show({ setting: tree.setting, setup: this.#setUp.setup(), turns: [] });
    } else if (game && this.#held !== undefined) {
      this.#board.show(withTurn(game, this.#held));
    } else {
      const { previewed } = this.#explorer;
      this.#board.show(tree.positionAt(current), {
        ...this.#engine.marks(),
        ...(previewed && { candidates: [], line: [previewed] }),
        winning: game?.winning,
      });
    }
    this.#board.invite(this.#setUp.isOpen() ? this.#setUp.colour() : (game?.to_move ?? null));
  }

  #draw() {
    const { tree, current, caption } = this.#editor;
    const anchor = current.anchor();
    const position = tree.positionAt(current);
    const game = this.#setUp.isOpen() ? undefined : anchor.game;
    const played = (game?.half_turn ? anchor.parent?.anchor() : anchor)?.turnsOn() ?? [];
    this.#engine.look(game, this.#shown);
    this.#explorer.look(
      this.#shown ? game : undefined,
      played.map(({ turn }) => turn ?? ""),
    );
    this.#drawBoard();
    this.#notes.show(this.#editor);
    this.#review.show(tree, current);

    const [first = "", second = ""] = tree.header.names;
    const winner = anchor.game?.winner ?? current.statedWinner() ?? null;
    const rows = pairingRows({
      names: current.isSwapped() ? [second, first] : [first, second],
      winner,
      to_move: winner ? null : (anchor.game?.to_move ?? null),
    });
    fill(this.#players, ...rows);
    say(this.#result, caption);
    const kind = current.isOnMainLine() ? "Turn" : "Variation, turn";
    say(this.#place, `${kind} ${position.turns.length} of ${current.line().length - 1}`);
    reveal(this.#swap, isSwapTurn(position), this.#board);
  }
}

/** @param {Tree} tree */
function editorOf(tree) {
  return new Editor((position) => ask("game", position), tree);
}
