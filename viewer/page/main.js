// The page: a view for each tab, chosen by the address's fragment.

import { ask, goneNotice, watchServer } from "./api.js";
import { sheens } from "./board.js";
import { html } from "./dom.js";
import { Live } from "./live.js";
import { Play } from "./play.js";
import { Records } from "./records.js";

document.body.append(sheens(), goneNotice);
const setup = await ask("setup");
watchServer();

const records = new Records();

/** @param {import("./game.js").Game} game */
function review(game) {
  location.hash = "records";
  showView();
  records.open(game);
}

const views = [
  ...(setup.watching ? [{ title: "Live", element: new Live(review).element }] : []),
  { title: "Play", element: new Play(setup, review).element },
  { title: "Records", element: records.element },
].map((view) => ({
  ...view,
  tab: html("a", { href: `#${view.title.toLowerCase()}` }, view.title),
}));

function showView() {
  const chosen = views.find(({ tab }) => tab.hash === location.hash) ?? views[0];
  for (const view of views) {
    view.element.hidden = view !== chosen;
    view.tab.setAttribute("aria-current", String(view === chosen));
  }
}

const logo = html("img", { src: "icon.svg", alt: "" });
const tabs = html("nav", {}, ...views.map(({ tab }) => tab));
document.body.append(
  html("header", {}, html("span", { class: "brand" }, logo, "sixfold"), tabs),
  html("main", {}, ...views.map(({ element }) => element)),
);
window.addEventListener("hashchange", showView);
showView();
