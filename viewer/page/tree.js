// A game with its variations: a tree of turns and set-up positions.

/** @typedef {import("./game.js").Header} Header */
/** @typedef {import("./game.js").Position} Position */
/** @typedef {import("./game.js").Setting} Setting */
/** @typedef {import("./game.js").StoredNode} StoredNode */
/** @typedef {{header: Header, nodes: StoredNode[]}} StoredTree */

export class Node {
  /** @type {Node[]} The first carries on this line, and the others are its variations. */
  children = [];
  /** @type {Node | undefined} The child that was visited last. */
  followed;
  /** @type {import("./game.js").Game | undefined} The position as the server judged it. */
  game;
  /** @type {number | null} For dark, once a review has reached it. */
  value = null;
  /** What a review said of this turn. */
  remark = "";

  /**
   * @param {Node | undefined} parent
   * @param {Omit<StoredNode, "parent">} step
   */
  constructor(parent, { setup, turn, comment = "" }) {
    this.parent = parent;
    this.setup = setup;
    this.turn = turn;
    this.comment = comment;
    parent?.children.push(this);
  }

  next() {
    return this.followed?.parent === this ? this.followed : this.children.at(0);
  }

  /** Where stepping forward ends. */
  end() {
    let end = /** @type {Node} */ (this);
    for (let next = end.next(); next; next = end.next()) end = next;
    return end;
  }

  /** @param {number} offset */
  sibling(offset) {
    return this.parent?.children[this.parent.children.indexOf(this) + offset];
  }

  /** The nodes from the last set-up position, or else from the root, to this one. */
  path() {
    /** @type {Node[]} */
    const path = [this];
    while (!path[0].setup && path[0].parent) path.unshift(path[0].parent);
    return path;
  }

  /** The path, and then the turns that stepping forward would go through. */
  line() {
    const line = this.path();
    for (let node = this.next(); node?.turn; node = node.next()) line.push(node);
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

  isOnMainLine() {
    return this.ancestry().every((node) => !node.parent || node.parent.children[0] === node);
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

  /** @param {string} turn Its stones may be in either order. */
  childWith(turn) {
    const sorted = (text = "") =>
      text
        .split(/(?<=\d)(?=[a-s])/)
        .sort()
        .join();
    return this.children.find((child) => sorted(child.turn) === sorted(turn));
  }
}

export class Tree {
  /**
   * @param {Setting} setting
   * @param {StoredTree} stored
   */
  constructor(setting, { header, nodes }) {
    this.setting = setting;
    this.header = header;
    /** @type {Node[]} */
    const built = [];
    for (const node of nodes) built.push(new Node(built[node.parent], node));
    this.root = built[0];
  }

  /** @param {Pick<import("./game.js").Game, "setting" | "header" | "setup" | "turns" | "nodes">} game */
  static of({ setting, header, setup, turns, nodes }) {
    nodes ??= [{ parent: 0, setup }, ...turns.map((turn, parent) => ({ parent, turn }))];
    return new Tree(setting, { header: { ...header }, nodes });
  }

  /** @param {Node} node */
  has(node) {
    return node.ancestry().at(-1) === this.root;
  }

  /** Every node, each before its children. */
  nodes() {
    const [nodes, pending] = [/** @type {Node[]} */ ([]), [this.root]];
    for (let node = pending.pop(); node; node = pending.pop()) {
      nodes.push(node);
      pending.push(...node.children.toReversed());
    }
    return nodes;
  }

  /** @returns {StoredTree} */
  stored() {
    const places = new Map(this.nodes().map((node, place) => [node, place]));
    const nodes = [...places.keys()].map(({ parent, setup, turn, comment }) => ({
      parent: places.get(parent ?? this.root) ?? 0,
      setup,
      turn,
      comment: comment || undefined,
    }));
    return { header: this.header, nodes };
  }

  /**
   * @param {Node} node
   * @returns {Position}
   */
  positionAt(node) {
    const path = node.path();
    const turns = path.flatMap(({ turn }) => (turn ? [turn] : []));
    return { setting: this.setting, setup: path[0].setup, turns };
  }

  /**
   * Whether the players have exchanged colours on the way to a node.
   * @param {Node} node
   */
  isSwappedAt(node) {
    return node.ancestry().some(({ turn }) => turn === "swap-sides");
  }
}
