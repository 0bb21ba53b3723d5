// A game as the server gives it, and the stones that its turns lay. The rules stay on the server.

/** @typedef {"dark" | "light"} Colour */
/** @typedef {{name: string, size?: number, swap?: boolean}} Setting */
/** @typedef {{dark: string[], light: string[], to_move: Colour}} SetUp */
/** @typedef {{setting: Setting, setup?: SetUp, turns: string[]}} Position */
/** @typedef {Record<string, string[] | undefined>} Properties SGF's, which the page only keeps. */
/** @typedef {(firstStone: string) => string} Choice A click's turn, or "" to lift the first stone. */

/**
 * @typedef {object} StoredNode
 * @property {number} parent
 * @property {SetUp} [setup]
 * @property {string} [turn]
 * @property {string} [comment]
 * @property {Properties} [properties]
 * @property {Properties} [first_stone]
 */

/**
 * SGF's root. Its names and its result go by the colours that the players began with.
 * @typedef {{names: string[], result?: string}} Header
 */

/**
 * @typedef {object} Game
 * @property {Setting} setting
 * @property {string} label
 * @property {[string, string]} names Who has the dark stones, and who the light.
 * @property {Header} header
 * @property {SetUp} [setup]
 * @property {string[]} turns
 * @property {StoredNode[]} [nodes] Variations and comments, for a game from a file.
 * @property {boolean} half_turn The last turn still lacks its second stone.
 * @property {Colour | null} to_move Null once the game is over.
 * @property {Colour | null} winner
 * @property {string} result
 * @property {number[]} winning The cells of the six, or of the chain.
 * @property {(number | null)[]} values For dark, from -1000 to 1000, after each number of turns.
 */

/**
 * All that the page knows of one of the games.
 * @typedef {object} Description
 * @property {string} name
 * @property {string} title
 * @property {"square" | "rhombus"} shape
 * @property {number} size The usual size of its board.
 * @property {[number, number] | null} sizes The least and the greatest, if there is a choice.
 * @property {number} stones_a_turn In each turn but the first, which has one.
 * @property {boolean} swaps
 * @property {boolean} scans The engine can show its threats and priors.
 * @property {[string, string] | null} goals What dark and light must do, if that differs.
 * @property {string[]} rules
 */

/** @type {Description[]} Filled from the server, or from the report's data, before any use. */
export const GAMES = [];

/** @type {readonly [Colour, Colour]} */
export const COLOURS = ["dark", "light"];

export const CERTAIN = 1000;

const GROUPED = new Intl.NumberFormat("en");

/** @param {Setting} setting */
export function descriptionOf({ name }) {
  return GAMES.find((game) => game.name === name) ?? GAMES[0];
}

/** @param {Setting} setting */
export function sizeOf(setting) {
  return setting.size ?? descriptionOf(setting).size;
}

/** @param {Description} game */
export function sizesOf({ sizes }) {
  const [least, most] = sizes ?? [1, 0];
  return Array.from({ length: most - least + 1 }, (_, step) => String(least + step));
}

/** @param {number} column */
export function letterOf(column) {
  return String.fromCharCode("a".charCodeAt(0) + column);
}

/**
 * @param {number} cell
 * @param {number} size
 */
export function nameOf(cell, size) {
  return letterOf(cell % size) + (Math.floor(cell / size) + 1);
}

/**
 * The cells that a turn names. They are numbered row by row, from a1.
 * @param {string} turn
 * @param {number} size
 */
export function cellsOf(turn, size) {
  return [...turn.matchAll(/[a-s]\d+/g)].map(
    ([point]) => (Number(point.slice(1)) - 1) * size + point.charCodeAt(0) - "a".charCodeAt(0),
  );
}

/**
 * The side that plays the turn at `index`.
 * @param {Pick<Position, "setup" | "turns">} position
 * @param {number} index
 */
export function colourAt({ setup, turns }, index) {
  const swapped = index > 1 && turns[1] === "swap-sides";
  return COLOURS[(index + Number(swapped) + Number(setup?.to_move === "light")) % 2];
}

/**
 * Only what names a position, for a request or a key.
 * @param {Position} position
 * @returns {Position}
 */
export function positionOf({ setting, setup, turns }) {
  return { setting, setup, turns };
}

/** @param {Position} position */
export function isSwapTurn({ setting, setup, turns }) {
  return descriptionOf(setting).swaps && !setup && turns.length === 1;
}

/**
 * The stones on the board, and those that the last turn laid.
 * @param {Position} position
 */
export function stonesOf(position) {
  const { setting, setup, turns } = position;
  const size = sizeOf(setting);
  /** @type {Map<number, Colour>} */
  const stones = new Map();
  for (const colour of COLOURS) {
    for (const cell of cellsOf(setup?.[colour].join(" ") ?? "", size)) stones.set(cell, colour);
  }
  /** @type {number[]} */
  let last = [];
  turns.forEach((turn, index) => {
    if (turn === "swap-pieces") {
      stones.clear();
      last = last.map((cell) => (cell % size) * size + Math.floor(cell / size));
    } else {
      last = cellsOf(turn, size);
    }
    for (const cell of last) stones.set(cell, colourAt(position, index));
  });
  return { stones, last };
}

/**
 * A game's position as stones alone, in one order.
 * @param {Game} game
 * @returns {SetUp}
 */
export function setUpOf(game) {
  const stones = [...stonesOf(game).stones].sort(([a], [b]) => a - b);
  const [dark, light] = COLOURS.map((side) =>
    stones.flatMap(([cell, colour]) => (colour === side ? nameOf(cell, sizeOf(game.setting)) : [])),
  );
  return { dark, light, to_move: game.to_move ?? colourAt(game, game.turns.length) };
}

/** @param {Position} position One in which no turn is half played. */
export function stonesToLay(position) {
  return stonesOf(position).stones.size === 0 ? 1 : descriptionOf(position.setting).stones_a_turn;
}

/**
 * The position with this turn, or with "" none, in place of any half turn.
 * @param {Game} game
 * @param {string} turn
 * @returns {Position}
 */
export function withTurn(game, turn) {
  const whole = game.half_turn ? game.turns.slice(0, -1) : game.turns;
  return { ...positionOf(game), turns: turn ? [...whole, turn] : whole };
}

/**
 * @param {string} point
 * @returns {Choice}
 */
export function withPoint(point) {
  return (first) => (first === point ? "" : first + point);
}

/**
 * The turn that a click makes. One that the server has yet to hear of is completed, but no more.
 * @param {Game} game
 * @param {Choice} choice
 * @param {string | undefined} held
 */
export function chosenTurn(game, choice, held) {
  const laid = held ?? (game.half_turn ? game.turns[game.turns.length - 1] : "");
  const stones = cellsOf(laid, sizeOf(game.setting)).length;
  const isWhole = laid !== "" && (stones === 0 || stones === stonesToLay(withTurn(game, "")));
  return isWhole ? laid : choice(laid);
}

/**
 * A turn, or a sentence with turns in it, for reading: `i9 k9`.
 * @param {string} text
 */
export function spaced(text) {
  return text
    .replace(/(\d)([a-s]\d)/g, "$1 $2")
    .replaceAll("swap-pieces", "swap")
    .replaceAll("swap-sides", "swap sides");
}

/** @param {number} number */
export function grouped(number) {
  return GROUPED.format(number);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {Pick<Game, "names">} game
 * @param {Colour} colour
 */
export function playerOf(game, colour) {
  return game.names[COLOURS.indexOf(colour)] || capitalised(colour);
}

/** @param {Pick<Game, "names">} game */
export function pairingOf(game) {
  return COLOURS.map((colour) => playerOf(game, colour)).join(" v ");
}
