// The tables and the bracket of a match or tournament.

import { card, html } from "./dom.js";

/**
 * @typedef {object} Standings
 * @property {string} title
 * @property {string} headline
 * @property {string[]} leaders
 * @property {{title: string, columns: string[], rows: string[][]}[]} tables
 * @property {{title: string, ties: Tie[]}[]} bracket
 *
 * @typedef {object} Tie
 * @property {[string, string]} names
 * @property {[string, string]} scores
 * @property {number | null} winner
 * @property {string} note
 */

/** @param {Standings} standings */
export function standingsCards({ tables, bracket }) {
  const rounds = bracket.map(({ title, ties }) =>
    html("div", { class: "round" }, html("h3", {}, title), html("div", {}, ...ties.map(tieBox))),
  );
  return [
    rounds.length > 0 &&
      html("div", { class: "wide" }, card("Bracket", html("div", { class: "bracket" }, ...rounds))),
    ...tables.map(({ title, columns, rows }) => card(title, tableOf(columns, rows))),
  ];
}

/**
 * @param {string[]} columns
 * @param {string[][]} rows
 */
function tableOf(columns, rows) {
  const isUsed = columns.map((_, n) => rows.some((row) => row[n]));
  const isFigure = columns.map((_, n) => rows.every((row) => /^[-+–\d.% ]*(\dF)?$/.test(row[n])));
  /** @type {(tag: "th" | "td", texts: string[]) => HTMLElement} */
  const line = (tag, texts) =>
    html(
      "tr",
      {},
      ...texts.map((text, n) => isUsed[n] && html(tag, { class: isFigure[n] && "figure" }, text)),
    );
  const head = html("thead", {}, line("th", columns));
  const body = html("tbody", {}, ...rows.map((row) => line("td", row)));
  return html("div", { class: "scrolls" }, html("table", {}, head, body));
}

/** @param {Tie} tie */
function tieBox({ names, scores, winner, note }) {
  const sides = names.map((name, n) =>
    html(
      "div",
      { class: n === winner && "through" },
      html("span", {}, name),
      html("b", {}, scores[n]),
    ),
  );
  return html("div", { class: "tie" }, ...sides, note && html("small", {}, note));
}
