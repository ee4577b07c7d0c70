// Chips against rounds: lines and bands, a legend, and the same figures as a table.

import { fill, h, svg } from "../common/dom.js";
import { onResize } from "../common/screen.js";
import { number, scrolling, table } from "./figures.js";

/**
 * @typedef {object} Series
 * @property {string} title
 * @property {string} look its classes in charts.css
 * @property {number[]} values for a band, its upper edge
 * @property {number[]} [lows] a band's lower edge
 *
 * @typedef {object} Paths
 * @property {string} title
 * @property {number[]} rounds
 * @property {Series[]} series the last is drawn on top
 * @property {(chips: number) => string} say
 */

const TABLE_ROWS = 12;
const [TOP, RIGHT, BOTTOM] = [8, 16, 38];
const DIGIT_WIDTH = 7;

/** @param {Paths} paths */
export function chart(paths) {
  const plot = h("div", { class: "plot", role: "img", "aria-label": paths.title });
  // Drawn at its real size, so that its text is as large on a phone as anywhere else.
  const stop = onResize([plot], () => {
    if (!plot.isConnected) stop();
    else if (plot.clientWidth) fill(plot, draw(paths, plot.clientWidth, plot.clientHeight));
  });
  const listed = [...paths.series].reverse();
  return h(
    "div",
    {},
    plot,
    h("ul", { class: "legend" }, ...listed.map(key)),
    h("details", {}, h("summary", {}, "The chart's figures"), figures(paths, listed)),
  );
}

/**
 * Round values, about `count` of them, from at or below `low` to at or above `high`.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 */
function ticks(low, high, count) {
  const rough = Math.max((high - low) / count, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((n) => n * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  return Array.from({ length }, (_, n) => (first + n) * step);
}

/**
 * @param {Paths} paths
 * @param {number} width
 * @param {number} height
 */
function draw({ rounds, series, say }, width, height) {
  const every = series.flatMap(({ values, lows = [] }) => [...values, ...lows]);
  const levels = ticks(Math.min(...every), Math.max(...every), 7);
  const [low, high, last] = [levels[0], levels[levels.length - 1], rounds[rounds.length - 1]];
  const left = 10 + DIGIT_WIDTH * Math.max(...levels.map((level) => say(level).length));
  const x = (/** @type {number} */ round) => left + ((width - left - RIGHT) * round) / last;
  const y = (/** @type {number} */ chips) =>
    TOP + ((height - TOP - BOTTOM) * (high - chips)) / (high - low);
  const points = (/** @type {number[]} */ values) =>
    values.map((chips, n) => `${x(rounds[n]).toFixed(1)},${y(chips).toFixed(1)}`);
  const centred = { "text-anchor": "middle" };
  const marks = ticks(0, last, width / 80).filter((round) => round <= last);
  return svg(
    "svg",
    { "aria-hidden": "true" },
    ...levels.flatMap((level) => [
      svg("line", { class: "grid", x1: left, x2: x(last), y1: y(level), y2: y(level) }),
      svg("text", { x: left - 6, y: y(level) + 4, "text-anchor": "end" }, say(level)),
    ]),
    ...marks.map((round) => {
      const anchor = x(round) > width - 30 ? "end" : "middle";
      return svg("text", { x: x(round), y: height - 20, "text-anchor": anchor }, number(round));
    }),
    svg("text", { x: x(last / 2), y: height - 3, ...centred }, "Rounds"),
    ...series.map(({ look, values, lows = [] }) =>
      svg("polyline", {
        class: look,
        points: [...points(values), ...points(lows).reverse()].join(" "),
      }),
    ),
  );
}

/** @param {Series} series */
function key({ title, look, lows }) {
  const shape = svg("path", { class: look, d: lows ? "M0 0h22v12H0z" : "M0 6h22" });
  return h("li", {}, svg("svg", { width: 22, height: 12, "aria-hidden": "true" }, shape), title);
}

/**
 * @param {Paths} paths
 * @param {Series[]} series
 */
function figures({ title, rounds, say }, series) {
  const last = rounds[rounds.length - 1];
  const places = Array.from({ length: TABLE_ROWS + 1 }, (_, row) =>
    rounds.findIndex((round) => round * TABLE_ROWS >= last * row),
  );
  const rows = [...new Set(places)].map((n) => [
    number(rounds[n]),
    ...series.map(({ values, lows }) => `${lows ? `${say(lows[n])} to ` : ""}${say(values[n])}`),
  ]);
  return scrolling(title, table("", ["Round", ...series.map((each) => each.title)], rows));
}
