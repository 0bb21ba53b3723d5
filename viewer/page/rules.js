// The rules of each game, in a few lines.

import { fill, html } from "./dom.js";
import { descriptionOf } from "./game.js";

export class Rules {
  #text = html("div");

  element = html("details", { class: "rules" }, html("summary", {}, "Rules"), this.#text);

  /** @param {import("./game.js").Setting} setting */
  show(setting) {
    const { name, rules } = descriptionOf(setting);
    if (this.#text.dataset.game === name) return;
    this.#text.dataset.game = name;
    fill(this.#text, ...rules.map((line) => html("p", {}, line)));
  }
}
