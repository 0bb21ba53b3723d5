// A game with its variations: a tree of turns and set-up positions.
//
// A node with neither is a note. The game as it was played ends in one, which holds its result. So
// a turn that is tried there is a variation beside it, and the result goes where the game goes.

import { COLOURS, capitalised, descriptionOf } from "./game.js";

/** @typedef {import("./game.js").Header} Header */
/** @typedef {import("./game.js").Position} Position */
/** @typedef {import("./game.js").Setting} Setting */
/** @typedef {import("./game.js").StoredNode} StoredNode */
/** @typedef {{header: Header, nodes: StoredNode[]}} StoredTree */

/** @type {Record<string, string | undefined>} */
const ENDINGS = { R: " by resignation", T: " on time", F: " by forfeit" };

export class Node {
  /** @type {Node[]} The first carries on this line, and the others are its variations. */
  children = [];
  /** @type {import("./game.js").Game | undefined} The position as the server judged it. */
  game;

  /**
   * @param {Node | undefined} parent
   * @param {Omit<StoredNode, "parent">} step
   */
  constructor(parent, { setup, turn, comment = "", properties, first_stone: firstStone }) {
    this.parent = parent;
    this.setup = setup;
    this.turn = turn;
    this.comment = comment;
    this.properties = properties;
    this.firstStone = firstStone;
    parent?.children.push(this);
  }

  isNote() {
    return this.parent !== undefined && !this.turn && !this.setup;
  }

  isEnd() {
    return this.isNote() && this.children.length === 0;
  }

  /** SGF's `RE`, if a game ends here. */
  result() {
    return (this.isEnd() && this.properties?.RE?.[0].replace(/\\(.)/gs, "$1")) || "";
  }

  /** The side that won by that result, which names a player by the colour that it began with. */
  winner() {
    const seat = ["B", "W"].indexOf(
      /^([BW])(lack|hite)?(\+|$)/i.exec(this.result())?.[1].toUpperCase() ?? "",
    );
    return seat < 0 ? undefined : COLOURS[seat ^ Number(this.isSwapped())];
  }

  /** The result in words. */
  verdict() {
    const [result, winner] = [this.result(), this.winner()];
    const ending = ENDINGS[result.charAt(result.indexOf("+") + 1).toUpperCase()];
    if (winner) return `${capitalised(winner)} won${ending ?? ""}`;
    return /^(0|draw)$/i.test(result) ? "Drawn" : result && `Result: ${result}`;
  }

  /** The node that made this position: this one, unless it is a note. */
  anchor() {
    return this.ancestry().find((node) => !node.isNote()) ?? this;
  }

  /** Where a step forward leads. An end is a place to stop only if there is something to see. */
  next() {
    const [next, other] = this.children;
    return next?.isEnd() && !next.comment && !other ? undefined : this.children.at(0);
  }

  /** The last node of this line. */
  last() {
    let last = /** @type {Node} */ (this);
    while (last.children.length > 0) last = last.children[0];
    return last;
  }

  /** @param {number} offset */
  sibling(offset) {
    return this.parent?.children[this.parent.children.indexOf(this) + offset];
  }

  /** The last set-up position, or else the root, and then each turn from there to this node. */
  path() {
    const nodes = this.ancestry().filter((node) => !node.isNote());
    return nodes.slice(0, nodes.findIndex((node) => !node.turn) + 1).reverse();
  }

  /** The path, and then the turns that stepping forward would go through. */
  line() {
    const line = this.path();
    for (let [node] = this.children; node && !node.setup; [node] = node.children) {
      if (node.turn) line.push(node);
    }
    return line;
  }

  /** @returns {Node[]} This node and all above it, up to the root. */
  ancestry() {
    /** @type {Node[]} */
    const nodes = [];
    for (let node = /** @type {Node | undefined} */ (this); node; node = node.parent)
      nodes.push(node);
    return nodes;
  }

  /** This node and all below it, each before its children. */
  descent() {
    const [nodes, pending] = [/** @type {Node[]} */ ([]), [/** @type {Node} */ (this)]];
    for (let node = pending.pop(); node; node = pending.pop()) {
      nodes.push(node);
      pending.push(...node.children.toReversed());
    }
    return nodes;
  }

  /** Where this node's line leaves the main line, or this node if it does not. */
  trunk() {
    const strays = (/** @type {Node} */ node) => node.parent && node.parent.children[0] !== node;
    return this.ancestry().findLast(strays)?.parent ?? this;
  }

  isOnMainLine() {
    return this.trunk() === this;
  }

  /** Whether the players have exchanged colours on the way here. */
  isSwapped() {
    return this.ancestry().some(({ turn }) => turn === "swap-sides");
  }

  /** The side that the record says won, if this is its last position. */
  statedWinner() {
    const last = this.last();
    return last.anchor() === this.anchor() ? last.winner() : undefined;
  }

  /** Makes the line through this node the main one. */
  promote() {
    for (const node of this.ancestry()) {
      node.parent?.children.sort((a, b) => Number(b === node) - Number(a === node));
    }
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
    this.parent = undefined;
  }

  /** @returns {Node[]} The turns that are played from this position. */
  turnsOn() {
    return this.children.flatMap((child) =>
      child.isNote() ? child.turnsOn() : child.turn ? child : [],
    );
  }

  /** @param {string} turn Its stones may be in either order. */
  childWith(turn) {
    const sorted = (text = "") =>
      text
        .split(/(?<=\d)(?=[a-s])/)
        .sort()
        .join();
    return this.turnsOn().find((child) => sorted(child.turn) === sorted(turn));
  }
}

export class Tree {
  /**
   * @param {Setting} setting
   * @param {StoredTree} stored
   */
  constructor(setting, { header: { result, ...header }, nodes }) {
    this.setting = setting;
    this.header = header;
    /** @type {Node[]} A node for each that was stored, in their order. */
    this.restored = [];
    for (const node of nodes) this.restored.push(new Node(this.restored[node.parent], node));
    this.root = this.restored[0];
    if (!result) return;
    const end = this.#end();
    end.properties = { ...end.properties, RE: [result.replaceAll("\\", "\\\\")] };
  }

  /** @param {Pick<import("./game.js").Game, "setting" | "header" | "setup" | "turns" | "nodes">} game */
  static of({ setting, header, setup, turns, nodes }) {
    nodes ??= [{ parent: 0, setup }, ...turns.map((turn, parent) => ({ parent, turn }))];
    const tree = new Tree(setting, { header, nodes });
    // Many records give no result, but a game that has players was played, and no further.
    if (header.names.some(Boolean) && turns.length > 0) tree.#end();
    return tree;
  }

  /** @param {Setting} setting */
  static blank(setting) {
    return Tree.of({ setting, header: { names: ["", ""] }, turns: [] });
  }

  #end() {
    const last = this.root.last();
    return last.isNote() ? last : new Node(last, {});
  }

  /** @param {Node} node */
  has(node) {
    return node.ancestry().at(-1) === this.root;
  }

  /** A puzzle opens at its question, and a game at its end. */
  opening() {
    const mainLine = this.root.last().ancestry().reverse();
    const firstTurn = mainLine.find(({ turn }) => turn);
    const start = (firstTurn?.parent ?? this.root.last()).anchor();
    // A game that light began is set up too, but with no stones.
    const hasStones = COLOURS.some((colour) => start.setup?.[colour].length);
    return hasStones ? start : this.root.last().anchor();
  }

  /**
   * As SGF has it, with the main line's result in the header.
   * @returns {StoredTree}
   */
  stored() {
    const places = new Map(this.root.descent().map((node, place) => [node, place]));
    const end = this.root.last();
    const result = end.result();
    const nodes = [...places.keys()].map((node) => ({
      parent: places.get(node.parent ?? this.root) ?? 0,
      setup: node.setup,
      turn: node.turn,
      comment: node.comment || undefined,
      properties: node === end && result ? { ...end.properties, RE: undefined } : node.properties,
      first_stone: node.firstStone,
    }));
    return { header: { ...this.header, result }, nodes };
  }

  /**
   * @param {Node} node
   * @returns {Position}
   */
  positionAt(node) {
    const path = node.path();
    const turns = path.flatMap(({ turn }) => (turn ? [turn] : []));
    return { setting: this.settingFor(turns), setup: path[0].setup, turns };
  }

  /**
   * Few records say whether their game had the swap rule. A line with a swap has it, and the
   * game's other lines stay as they were.
   * @param {(string | undefined)[]} turns Those of one line, or else of all.
   * @returns {Setting}
   */
  settingFor(turns = this.root.descent().map(({ turn }) => turn)) {
    const { setting } = this;
    const swaps = descriptionOf(setting).swaps && turns.includes("swap-pieces");
    return swaps ? { ...setting, swap: true } : setting;
  }
}
