// The rules of each game, in a few lines.

import { fill, html } from "./dom.js";

const RULES = {
  connect6: [
    "Dark begins with one stone. After that the sides take turns of two stones, on any empty points.",
    "Six or more of your stones in a row, a column or a diagonal win. A full board is a draw.",
    "Four in a line that can still grow to six are a threat: block it, or it wins on the next turn.",
  ],
  hex: [
    "Dark begins. The sides take turns of one stone, on any empty cell.",
    "Dark wins by joining top and bottom with a chain of stones, and light by joining left and right.",
    "With the swap rule, light may answer the first stone with Swap: it is mirrored and becomes " +
      "light's, and dark plays again. So dark should not open too well.",
  ],
};

export class Rules {
  #text = html("div");

  element = html("details", { class: "rules" }, html("summary", {}, "Rules"), this.#text);

  /** @param {import("./game.js").Setting} setting */
  show({ name }) {
    if (this.#text.dataset.game === name) return;
    this.#text.dataset.game = name;
    fill(this.#text, ...RULES[name].map((line) => html("p", {}, line)));
  }
}
