// Holds Save and Open to each other: the page's own editor makes random edits, the server writes
// them, and reads them back.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";

import { Editor } from "../page/editor.js";
import {
  COLOURS,
  GAMES,
  chosenTurn,
  colourAt,
  setUpOf,
  stonesOf,
  withPoint,
} from "../page/game.js";
import { Tree } from "../page/tree.js";
import { serve } from "./harness.js";

/** @typedef {import("../page/tree.js").Node} Node */

const RECORDS = [
  "(;GM[511])",
  "j10 i9k9",
  "light j10 a1b1 k10",
  "(;GM[511]PB[a]RE[W+R]GC[x\ny]BR[1k];B[JJ];W[AA]WL[9];W[BA]TR[AA];N[note];B[SS];B[SA])",
  "(;GM[511]RE[Void]AW[AA:DA]AB[JJ]PL[W]C[a puzzle])",
  "(;GM[11]SZ[3])",
  "(;GM[11]SZ[3]RU[Swap]PB[a];W[b2])",
  "(;GM[11]SZ[7];B[b3];W[swap-pieces])",
  "(;GM[11]SZ[3]RE[B+];B[b1];W[swap-pieces];W[resign])",
  "(;GM[11]SZ[3]PB[a]PW[b];B[b1];W[swap-sides];W[c3];B[a1];W[resign]C[gg])",
];

/** Few, so that clicks meet stones and games are won. */
const points = fc.constantFrom(..."a1 b1 c1 a2 b2 c2 a3 b3 c3 e1 f1".split(" "));

/**
 * @param {Editor} editor
 * @param {import("../page/game.js").Choice} choice
 */
async function click(editor, choice) {
  await editor.play(chosenTurn(await editor.judged(), choice, undefined));
}

/**
 * @param {Editor} editor
 * @param {{clears: boolean, stones: string[], side: number, passes: boolean}} change
 */
async function setUp(editor, { clears, stones, side, passes }) {
  const setup = setUpOf(await editor.judged());
  for (const colour of COLOURS) {
    setup[colour] = setup[colour].filter((point) => !clears && !stones.includes(point));
  }
  setup[COLOURS[side]].push(...new Set(stones));
  if (passes) setup.to_move = COLOURS[1 - COLOURS.indexOf(setup.to_move)];
  await editor.setUp(setup);
}

/** @type {Record<string, (editor: Editor, value: any) => unknown>} */
const EDITS = {
  click: (editor, point) => click(editor, withPoint(point)),
  swap: (editor) => click(editor, () => "swap-pieces"),
  setUp,
  goTo: (editor, place) => {
    const nodes = editor.tree.root.descent();
    editor.goTo(nodes[place % nodes.length]);
  },
  comment: (editor, text) => editor.comment(text),
  promote: (editor) => editor.promote(),
  remove: (editor) => editor.remove(),
  travel: (editor, way) => editor.travel(way),
};

const rarely = fc.nat(5).map((n) => n === 5);
const edits = fc.array(
  fc.oneof(
    { weight: 6, arbitrary: fc.tuple(fc.constant("click"), points) },
    { weight: 3, arbitrary: fc.tuple(fc.constant("goTo"), fc.nat(50)) },
    {
      weight: 2,
      arbitrary: fc.tuple(
        fc.constant("setUp"),
        fc.record({
          clears: rarely,
          stones: fc.array(points, { maxLength: 2 }),
          side: fc.nat(1),
          passes: fc.boolean(),
        }),
      ),
    },
    fc.tuple(fc.constant("comment"), fc.string({ unit: fc.constantFrom(..."[]();\\:B队 \n") })),
    fc.tuple(fc.constant("travel"), fc.constantFrom("undo", "redo")),
    { weight: 2, arbitrary: fc.tuple(fc.constantFrom("swap", "promote", "remove")) },
  ),
  { maxLength: 20, size: "max" },
);

/**
 * All that a user could tell apart in a tree: each position that is new or has something to say.
 * @param {Tree} tree
 */
function outline(tree) {
  const view = (/** @type {Node} */ node) => {
    const position = tree.positionAt(node);
    const stones = [...stonesOf(position).stones].sort(([a], [b]) => a - b);
    return `${stones} ${colourAt(position, position.turns.length)} ${node.isSwapped()}`;
  };
  const { header, nodes } = JSON.parse(JSON.stringify(tree.stored()));
  const steps = tree.root.descent().flatMap((node, place) => {
    const { turn, comment, properties = {}, first_stone: first = {} } = nodes[place];
    const isNew = node.setup && view(node) !== (node.parent ? view(node.parent) : " dark false");
    if (!isNew && !turn && !comment && Object.keys(properties).length === 0) return [];
    return { view: view(node), turn, comment, properties, first, isMain: node.isOnMainLine() };
  });
  return { setting: tree.settingFor(), names: header.names, comment: header.comment, steps };
}

/** @param {Tree} tree Gives each result, after the turns that led to it. */
function results(tree) {
  const ends = tree.root.descent().filter((node) => node.result());
  return ends.map((end) => `${tree.positionAt(end).turns} ${end.result()}`);
}

test("whatever is done to a study, it is saved, and opens the same", async (t) => {
  const { url } = await serve(t, "house");
  const ask = async (/** @type {string} */ route, /** @type {unknown} */ request) => {
    const body = typeof request === "string" ? request : JSON.stringify(request);
    const response = await fetch(`${url}api/${route}`, { method: "POST", body });
    if (!response.ok) throw new Error(await response.text(), { cause: route });
    return response.json();
  };
  GAMES.push(...(await (await fetch(`${url}api/setup`)).json()).descriptions);
  const open = async (/** @type {string} */ text) => {
    const { id, refusals } = await ask("records?name=f", text);
    assert.deepEqual(refusals, [], text);
    const { game, caveat } = await ask("record", { collection: id, number: 1 });
    assert.equal(caveat, null, text);
    return Tree.of(game);
  };

  const holds = fc.asyncProperty(fc.constantFrom(...RECORDS), edits, async (record, edits) => {
    const editor = new Editor((position) => ask("game", position), await open(record));
    const played = results(editor.tree);
    for (const [name, value] of edits) {
      await Promise.resolve(EDITS[name](editor, value)).catch((error) => {
        // The rules refuse many a click.
        if (error.cause !== "game") throw error;
      });
    }
    const { tree } = editor;
    const saved = await ask("tree", { setting: tree.settingFor(), tree: tree.stored() });
    const opened = await open(saved);
    assert.deepEqual(outline(opened), outline(tree), saved);

    const did = (/** @type {string} */ edit) => edits.some(([name]) => name === edit);
    const kept = did("remove") ? results(tree) : played;
    for (const result of kept) assert.ok(results(opened).includes(result), saved);
    if (!did("remove") && !did("promote") && played.length > 0) {
      assert.deepEqual(opened.root.last().result(), played[0].split(" ").at(-1), saved);
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 300 });
});
