// The page: a view for each tab, chosen by the address's fragment.

import { goneNotice, watchServer, whenServerAnswers } from "./api.js";
import { sheens } from "./board.js";
import { html, reveal } from "./dom.js";
import { GAMES } from "./game.js";
import { Live } from "./live.js";
import { Play } from "./play.js";
import { Study } from "./study.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {{element: HTMLElement, show(shown: boolean): void}} View */

document.body.append(sheens(), goneNotice);
watchServer();
/** @type {import("./api.js").Site} */
const site = await new Promise(whenServerAnswers);
GAMES.push(...site.descriptions);

/** @type {Study} */
const study = new Study(site, (game) => play.playOn(game) && turnTo("#play"));
const review = (/** @type {Game} */ game) => study.open(game) && turnTo("#study");
const play = new Play(site, review);
whenServerAnswers((site) => play.offer(site));

/** @type {{title: string, view: View}[]} */
const titled = [
  ...(site.watching ? [{ title: "Live", view: new Live(review) }] : []),
  { title: "Play", view: play },
  { title: "Study", view: study },
];
const views = titled.map(({ title, view }) => ({
  view,
  tab: html("a", { href: `#${title.toLowerCase()}` }, title),
}));

/** @param {string} hash */
function turnTo(hash) {
  location.hash = hash;
  window.scrollTo(0, 0);
}

function showView() {
  const chosen = views.find(({ tab }) => tab.hash === location.hash) ?? views[0];
  for (const { view, tab } of views) {
    const shown = tab === chosen.tab;
    reveal(view.element, shown, chosen.tab);
    tab.setAttribute("aria-current", String(shown));
    view.show(shown && !document.hidden);
  }
}

const logo = html("img", { src: "icon.svg", alt: "" });
const tabs = html("nav", {}, ...views.map(({ tab }) => tab));
document.body.append(
  html("header", {}, html("span", { class: "brand" }, logo, "sixfold"), tabs),
  html("main", {}, ...views.map(({ view }) => view.element)),
);
window.addEventListener("hashchange", showView);
// Nothing is searched for a tab that nobody is looking at.
document.addEventListener("visibilitychange", showView);
showView();
