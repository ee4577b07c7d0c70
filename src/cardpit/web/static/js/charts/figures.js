// Figures as text: numbers, tiles and tables, and the bars that sit in a table's cells.

import { h, svg } from "../common/dom.js";

/** @typedef {import("../common/dom.js").Child} Child */

/**
 * @param {number} value
 * @param {number} places
 */
export function number(value, places = 0) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  const text = Math.abs(value).toLocaleString("en", digits);
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/**
 * @param {number} value
 * @param {number} places
 */
export function gain(value, places = 0) {
  return `${value > 0 ? "+" : ""}${number(value, places)}`;
}

/**
 * One entry of a `dl` with the class `tiles`.
 * @param {string} title
 * @param {string} figure
 * @param {string} words
 * @param {string} [tone]
 */
export function tile(title, figure, words, tone) {
  const value = h("dd", {}, h("b", { class: tone }, figure), h("small", {}, words));
  return h("div", {}, h("dt", {}, title), value);
}

/**
 * The first cell of each row is its heading.
 * @param {string} caption
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(caption, headings, rows) {
  const row = (/** @type {Child[]} */ [first, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, first), ...cells.map((cell) => h("td", {}, cell)));
  return h(
    "table",
    {},
    caption && h("caption", {}, caption),
    h("thead", {}, h("tr", {}, ...headings.map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", {}, ...rows.map(row)),
  );
}

/**
 * For a table that may be wider than a phone. The keyboard can scroll it too.
 * @param {string} label
 * @param {HTMLTableElement} wide
 */
export function scrolling(label, wide) {
  return h("div", { class: "figures", role: "group", "aria-label": label, tabindex: 0 }, wide);
}

/** @param {string} text that only a screen reader needs */
export function unseen(text) {
  return h("span", { class: "unseen" }, text);
}

/**
 * @param {number} value
 * @param {number} mark what to hold the value against
 * @param {number} most the value that fills the cell
 */
export function bar(value, mark, most) {
  const along = (/** @type {number} */ amount) => `${(100 * amount) / (most || 1)}%`;
  return svg(
    "svg",
    { class: "bar", "aria-hidden": "true" },
    svg("rect", { y: 3, height: 10, rx: 2, width: along(value) }),
    svg("line", { x1: along(mark), x2: along(mark), y2: 16 }),
  );
}
