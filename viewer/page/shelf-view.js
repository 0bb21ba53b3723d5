// The unsaved studies of other tabs, open or closed, to take up or to throw away.

import { button, fill, html, row } from "./dom.js";
import { counted, descriptionOf, pairingOf } from "./game.js";

/** @typedef {import("./shelf.js").KeptStudy} KeptStudy */

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class ShelfView {
  #shelf;
  #takeUp;
  #rows = html("div", { class: "stack" });
  #drawn = "";

  element = html("section", { class: "card shelf" }, html("h2", {}, "Unsaved studies"), this.#rows);

  /**
   * @param {import("./shelf.js").Shelf} shelf
   * @param {(study: KeptStudy) => void} takeUp
   */
  constructor(shelf, takeUp) {
    this.#shelf = shelf;
    this.#takeUp = takeUp;
  }

  draw() {
    const studies = this.#shelf.others();
    this.element.hidden = studies.length === 0;
    if (this.#drawn === JSON.stringify(studies)) return;
    this.#drawn = JSON.stringify(studies);
    fill(this.#rows, ...studies.map((study) => this.#row(study)));
  }

  /** @param {KeptStudy} study */
  #row(study) {
    const { setting, tree, time } = study;
    const [dark, light] = tree.header.names;
    const title =
      dark || light ? pairingOf({ names: [dark, light] }) : descriptionOf(setting).title;
    const turns = counted(tree.nodes.filter(({ turn }) => turn).length, "turn");
    const discard = () => {
      if (!window.confirm(`Discard this study of ${title}? No file has it.`)) return;
      this.#shelf.discard(study);
      this.draw();
    };
    return row(
      html(
        "p",
        {},
        `${title}, ${turns} `,
        html("span", { class: "quiet" }, time ? TIME.format(time) : ""),
      ),
      button("Take up", () => this.#takeUp(study)),
      button("Discard", discard),
    );
  }
}
