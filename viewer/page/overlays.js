// The switches for what the engine draws on the board, and the legend of those marks.

import { html, row } from "./dom.js";
import { descriptionOf } from "./game.js";
import { recall, store } from "./storage.js";

/** @typedef {keyof typeof OVERLAYS} Overlay */

const OVERLAYS = {
  candidates: {
    label: "Candidates",
    sample: "A",
    meaning: "The best turns, from A down. A point that several share bears the best one's letter.",
  },
  line: {
    label: "Best line",
    sample: "1",
    meaning:
      "The play that the engine expects, numbered by turn. Point at a candidate for its own.",
  },
  threats: {
    label: "Threats",
    sample: "",
    meaning: "Six points that one side can fill in a single turn: blue for dark, green for light.",
  },
  priors: {
    label: "Priors",
    sample: "",
    meaning: "Where the network would lay the next stone, before any search. Redder is likelier.",
  },
};

/** These come from a scan, which not every game has. */
const SCANNED = ["threats", "priors"];

export class Overlays {
  /** @type {Set<string>} */
  #on;
  /** @type {HTMLElement[]} */
  #scannedParts = [];

  /**
   * @param {string} name Under which the choice is stored.
   * @param {Overlay[]} usual
   * @param {() => void} changed
   */
  constructor(name, usual, changed) {
    const stored = recall(name);
    this.#on = new Set(Array.isArray(stored) ? stored : usual);
    const parts = Object.entries(OVERLAYS).map(([overlay, { label, sample, meaning }]) => {
      const change = () => {
        if (!this.#on.delete(overlay)) this.#on.add(overlay);
        store(name, [...this.#on]);
        changed();
      };
      const box = html("input", { type: "checkbox", checked: this.#on.has(overlay), change });
      const mark = html("span", { class: `sample of-${overlay}` }, sample);
      const both = [
        html("label", { class: "toggle", title: meaning }, box, label),
        html("p", {}, mark, html("span", {}, html("b", {}, `${label}. `), meaning)),
      ];
      if (SCANNED.includes(overlay)) this.#scannedParts.push(...both);
      return both;
    });
    this.switches = row(...parts.map(([toggle]) => toggle));
    this.legend = html(
      "details",
      { class: "legend" },
      html("summary", {}, "Legend"),
      ...parts.map(([, entry]) => entry),
      html("p", {}, html("span", { class: "sample of-last" }), "The stones of the last turn."),
    );
  }

  /** @param {Overlay} overlay */
  has(overlay) {
    return this.#on.has(overlay);
  }

  /** @param {import("./game.js").Setting} setting */
  suit(setting) {
    for (const part of this.#scannedParts) part.hidden = !descriptionOf(setting).scans;
  }
}
