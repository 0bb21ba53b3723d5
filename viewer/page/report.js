// The report of a match or tournament, from the data in its own file.

import { sheens } from "./board.js";
import { card, html } from "./dom.js";
import { GAMES } from "./game.js";
import { GameList } from "./game-list.js";
import { Replay } from "./replay.js";
import { closingGame, standingsCards } from "./standings.js";

const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
/** @type {{standings: import("./standings.js").Standings, games: import("./game.js").Game[]}} */
const { standings, games } = data;
GAMES.push(...data.descriptions);

const replay = new Replay();
const list = new GameList((game) => {
  open(game);
  replay.element.scrollIntoView({ block: "nearest" });
});
list.show(games);

/** @param {import("./game.js").Game} game */
function open(game) {
  replay.open(game);
  list.mark(game);
}

document.title = `${standings.title} · sixfold`;
document.body.append(
  sheens(),
  html(
    "main",
    { class: "report" },
    html("h1", {}, standings.title),
    html("p", { class: "headline" }, standings.headline),
    html("div", { class: "cards" }, ...standingsCards(standings)),
    replay.element,
    card("Games", list.element),
  ),
);
if (games.length > 0) open(closingGame(standings, games));
