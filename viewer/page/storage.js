// What outlives a reload, and the files that the user saves.

import { html } from "./dom.js";

/** Part of every key, so that another format can stand beside this one. */
const VERSION = 1;

/** A tab keeps its own, so two tabs do not mix. A new tab starts from the one that changed last. */
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} False if the browser has no room for it, or forbids storage.
 */
export function store(name, value) {
  const [key, text] = [`sixfold-${VERSION}-${name}`, JSON.stringify(value)];
  const kept = STORES.map((place) => {
    try {
      window[place].removeItem(key);
      window[place].setItem(key, text);
      return true;
    } catch {
      return false;
    }
  });
  return kept.includes(true);
}

/**
 * @param {string} name
 * @returns {any} Null if there is none that can be read.
 */
export function recall(name) {
  try {
    const texts = STORES.map((place) => window[place].getItem(`sixfold-${VERSION}-${name}`));
    return JSON.parse(texts.find(Boolean) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text, "\n"]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
