// The choices that begin a game.

import { button, card, choices, field, fill, html } from "./dom.js";

/** @typedef {{setting: import("./game.js").Setting, player: number, name: string, side: number}} Terms */

/**
 * @param {import("./api.js").Setup} setup
 * @param {() => void} start
 */
export function newGameForm({ players, setting }, start) {
  const titles = { connect6: "Connect6", hex: "Hex" };
  const offered = /** @type {const} */ (["connect6", "hex"]).filter((name) => players[name].length);
  const sizes = Array.from({ length: 18 }, (_, n) => String(n + 2));
  const game = html("select", {}, ...choices(offered.map((name) => titles[name])));
  const opponent = html("select");
  const side = html("select", {}, ...choices(["Dark, first", "Light, second"]));
  const size = html("select", {}, ...choices(sizes));
  const swap = html("select", {}, ...choices(["Off", "On"]));
  const hexFields = [field("Size", size), field("Swap rule", swap)];
  const offer = () => {
    const name = offered[game.selectedIndex];
    fill(opponent, ...choices(players[name]));
    for (const hexField of hexFields) hexField.hidden = name !== "hex";
  };
  game.selectedIndex = offered.indexOf(setting.name);
  size.value = String(setting.name === "hex" ? setting.size : 14);
  swap.selectedIndex = Number(setting.name === "hex" && setting.swap);
  game.addEventListener("change", offer);
  offer();

  const fields = [
    field("Game", game),
    field("Opponent", opponent),
    field("Side", side),
    ...hexFields,
  ];
  return {
    element: card(
      "New game",
      html("div", { class: "fields" }, ...fields),
      button("Start", start, { class: "primary" }),
    ),
    /** @returns {Terms} */
    terms: () => ({
      setting:
        offered[game.selectedIndex] === "hex"
          ? { name: "hex", size: Number(size.value), swap: swap.selectedIndex === 1 }
          : { name: "connect6" },
      player: opponent.selectedIndex,
      name: opponent.value,
      side: side.selectedIndex,
    }),
  };
}
