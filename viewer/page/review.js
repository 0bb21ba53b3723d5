// The review of one line of a study: the value after each turn, and the turns that decided it.

import { Latest, follow, messageOf, whenServerReturns } from "./api.js";
import { button, card, fill, html, say } from "./dom.js";
import { COLOURS, CERTAIN, capitalised } from "./game.js";
import { Graph } from "./graph.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {import("./tree.js").Tree} Tree */

export class ReviewPanel {
  /** @type {{tree: Tree, current: Node} | undefined} */
  #place;
  /** @type {Node[]} The line whose review is wanted and not yet complete. */
  #unfinished = [];
  /** @type {{node: Node, link: HTMLElement}[]} Each remark, and the turn that it is about. */
  #links = [];
  #work = new Latest();
  #goTo;
  #remarked;

  #graph = new Graph((turns) => this.#goTo(this.#place?.current.line()[turns]));
  #status = html("span", { class: "quiet review-status", role: "status" });
  #remarks = html("div", { class: "remarks" });

  /**
   * @param {(node: Node | undefined) => void} goTo
   * @param {() => void} remarked Called when the nodes have their remarks.
   */
  constructor(goTo, remarked) {
    this.#goTo = goTo;
    this.#remarked = remarked;
    const begin = button("Review this line", () => this.begin());
    const head = html("div", { class: "row spread" }, this.#status, begin);
    this.element = card("", head, this.#graph.element, this.#remarks);
    whenServerReturns(() => this.element.offsetParent && this.resume());
  }

  /**
   * @param {Tree} tree
   * @param {Node} current
   */
  show(tree, current) {
    if (tree !== this.#place?.tree) {
      this.pause();
      this.#unfinished = [];
      say(this.#status, "Find the turn that lost a game.");
      fill(this.#remarks);
    }
    this.#place = { tree, current };
    for (const { node, link } of this.#links) if (!tree.has(node)) link.remove();
    const line = current.line();
    const values = line.map(({ value }) => value);
    this.#graph.element.toggleAttribute(
      "hidden",
      values.every((value) => value === null),
    );
    this.#graph.show(values, line.length - 1, line.indexOf(current));
  }

  begin() {
    this.#unfinished = this.#place?.current.line() ?? [];
    if (this.element.offsetParent) this.resume();
  }

  pause() {
    this.#work.restart();
  }

  resume() {
    if (!this.#place || this.#unfinished.length < 2) return;
    const signal = this.#work.restart();
    this.#review(this.#place.tree, this.#unfinished, signal).catch((error) => {
      if (!signal.aborted) say(this.#status, messageOf(error));
    });
  }

  /**
   * @param {Tree} tree
   * @param {Node[]} line
   * @param {AbortSignal} signal
   */
  async #review(tree, line, signal) {
    const end = line[line.length - 1];
    const request = { ...tree.positionAt(end), winner: statedWinner(tree, end) };
    let reached = 0;
    fill(this.#remarks);
    say(this.#status, "Reviewing…");
    for await (const news of follow("review", request, signal)) {
      if ("value" in news) {
        line[reached].value = news.value;
        reached += 1;
      } else {
        // The last position has no search if it is won, and then it is as the last search foresaw.
        const last = line[reached - 1]?.value ?? 0;
        if (reached < line.length && Math.abs(last) === CERTAIN) end.value = last;
        this.#conclude(line, news.remarks);
      }
      if (this.#place) this.show(tree, this.#place.current);
    }
  }

  /**
   * @param {Node[]} line
   * @param {[number, string][]} remarks
   */
  #conclude(line, remarks) {
    this.#unfinished = [];
    for (const node of line) node.remark = "";
    for (const [turn, text] of remarks) line[turn].remark += capitalised(text);
    // A remark leads to the position before its turn, where the better ones are to be seen.
    this.#links = remarks.map(([turn, text]) => ({
      node: line[turn],
      link: button(capitalised(text), () => this.#goTo(line[turn - 1])),
    }));
    fill(this.#remarks, ...this.#links.map(({ link }) => link));
    say(this.#status, remarks.length > 0 ? "Dark's chances by turn" : "No turn stands out.");
    this.#remarked();
  }
}

/**
 * The side that the record says won, if this is where the record ends.
 * @param {Tree} tree
 * @param {Node} end
 */
export function statedWinner(tree, end) {
  const seat = ["B", "W"].indexOf(tree.header.result?.charAt(0) ?? "");
  if (seat < 0 || end.children.length > 0 || !end.isOnMainLine()) return undefined;
  return COLOURS[seat ^ Number(tree.isSwappedAt(end))];
}
