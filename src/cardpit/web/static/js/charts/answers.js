// Any answer from the server, as elements. It knows kinds of block, and nothing of what they say.

import { h } from "../common/dom.js";
import { scrolling, table, tile } from "./figures.js";

/** @typedef {Api["PageSentence"] | Api["PageTable"]} Block */
/** @typedef {Omit<Api["PageTable"], "rows"> & {rows: import("../common/dom.js").Child[][]}} Table */

const CLASSES = { headline: "headline", finding: null, warning: "caution", assumption: "help" };

/** @param {(Block | Table)[]} answer */
export function elementsOf(answer) {
  return answer.map((block) => {
    if (block.kind === "table") return tableOf(block);
    if (block.role === "title") return h("h2", {}, block.text);
    return h("p", { class: CLASSES[block.role] }, block.text);
  });
}

/**
 * The blocks before any title, and then each title with those that follow it.
 * @param {Block[]} answer
 */
export function sectionsOf(answer) {
  /** @type {Block[][]} */
  const sections = [[]];
  for (const block of answer) {
    if (block.kind === "sentence" && block.role === "title") sections.push([]);
    sections[sections.length - 1].push(block);
  }
  return sections;
}

/** @param {Block[]} answer */
export function sentencesIn(answer) {
  return answer.filter((block) => block.kind === "sentence");
}

/** @param {Block[]} answer */
export function tablesIn(answer) {
  return answer.filter((block) => block.kind === "table");
}

/**
 * The blocks of one answer that others, shown beside it, do not already have.
 * @param {Block[]} answer
 * @param {Block[]} shown
 */
export function besides(answer, shown) {
  const said = new Set(shown.map((block) => JSON.stringify(block)));
  const leads = (/** @type {Block} */ block) => "role" in block && block.role === "headline";
  return answer.filter((block) => leads(block) || !said.has(JSON.stringify(block)));
}

/**
 * A list of labelled figures, with no headings, is a set of tiles.
 * @param {Table} block
 */
function tableOf({ title, headings, rows, figures, note }) {
  const small = note && h("small", {}, note);
  if (headings.length === 2 && !headings.some(Boolean)) {
    const tiles = rows.map(([label, figure]) => tile(String(label), String(figure), ""));
    const heading = title && h("h3", {}, title);
    return h("div", { class: "stack" }, heading, h("dl", { class: "tiles" }, ...tiles), small);
  }
  const drawn = table(title, headings, rows);
  for (const row of drawn.rows) {
    for (const cell of row.cells) cell.classList.toggle("words", !figures[cell.cellIndex]);
  }
  for (const blank of drawn.querySelectorAll("th:empty")) blank.replaceWith(h("td"));
  return h("div", {}, scrolling(title || headings.join(", "), drawn), small);
}
