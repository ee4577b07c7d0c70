// Bars that sit in a table's cells, so that the chart and its figures are one thing.

import { svg } from "../common/dom.js";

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
