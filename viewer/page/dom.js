// Building elements. Children that are strings become text, so a player's name is never markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | ((event: Event) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener for the event of that name.
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Whether this is the second click of a double click, which means no more than the first.
 * @param {Event} event
 */
export function isRepeat(event) {
  return event instanceof MouseEvent && event.detail > 1;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {Attributes} attributes
 */
export function button(label, act, attributes = {}) {
  const click = (/** @type {Event} */ event) => isRepeat(event) || act();
  return html("button", { type: "button", click, ...attributes }, label);
}

/**
 * Shows or hides a control. If that would lose the keyboard's focus, the heir takes it.
 * @param {HTMLElement} element
 * @param {boolean} shown
 * @param {{focus(): void}} heir
 */
export function reveal(element, shown, heir) {
  if (!shown && element.contains(document.activeElement)) heir.focus();
  element.hidden = !shown;
}

/**
 * Leaves the same text alone, so that it is neither spoken again nor unselected.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) fill(element, text);
}

/** @param {...Child} children */
export function row(...children) {
  return html("div", { class: "row" }, ...children);
}

/**
 * A window above the page, to be opened with showModal.
 * @param {string} title
 * @param {...Child} children
 */
export function dialog(title, ...children) {
  const close = button("Close", () => element.close());
  const head = html("div", { class: "row spread" }, html("h2", {}, title), close);
  const element = html("dialog", { "aria-label": title }, card("", head, ...children));
  return element;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function card(title, ...children) {
  return html("section", { class: "card" }, title && html("h2", {}, title), ...children);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.setAttribute("aria-label", label);
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** @param {string[]} labels */
export function choices(labels) {
  return labels.map((label) => html("option", {}, label));
}

/**
 * A board and the panels beside it.
 * @param {Element} board
 * @param {...Child} panels
 */
export function stage(board, ...panels) {
  return html("div", { class: "stage" }, board, html("div", { class: "panels" }, ...panels));
}
