// The cards, drawn on a 100 by 140 grid. A card's code is its rank and suit: "Th".

import { h, svg } from "../common/dom.js";
import { settings } from "../common/settings.js";

export const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");

/** @type {Record<string, {name: string, red: boolean, path: string}>} paths are 20 across, centred */
export const SUITS = {
  c: {
    name: "clubs",
    red: false,
    path: "M0-10a4.7 4.7 0 0 1 3.7 7.6A4.7 4.7 0 1 1 1 3.6Q1.2 8 3.6 10h-7.2Q-1.2 8-1 3.6A4.7 4.7 0 1 1-3.7-2.4 4.7 4.7 0 0 1 0-10z",
  },
  d: {
    name: "diamonds",
    red: true,
    path: "M0-10.5Q3.4-4.6 8.2 0 3.4 4.6 0 10.5-3.4 4.6-8.2 0-3.4-4.6 0-10.5z",
  },
  h: {
    name: "hearts",
    red: true,
    path: "M0 10C-3 5-9.6 1-9.6-4.2A4.9 4.9 0 0 1 0-5.4 4.9 4.9 0 0 1 9.6-4.2C9.6 1 3 5 0 10z",
  },
  s: {
    name: "spades",
    red: false,
    path: "M0-10.5C3-5.5 9.2-2.5 9.2 2.4A4.4 4.4 0 0 1 1 4.6Q1.3 8.3 3.6 10h-7.2Q-1.3 8.3-1 4.6A4.4 4.4 0 0 1-9.2 2.4C-9.2-2.5-3-5.5 0-10.5z",
  },
};

/** @type {Record<string, [number[], number[]]>} the heights of the pips: in both side columns, and in the middle */
const PIPS = {
  2: [[], [34, 106]],
  3: [[], [34, 70, 106]],
  4: [[34, 106], []],
  5: [[34, 106], [70]],
  6: [[34, 70, 106], []],
  7: [[34, 70, 106], [52]],
  8: [
    [34, 70, 106],
    [52, 88],
  ],
  9: [[32, 57, 83, 108], [70]],
  T: [
    [32, 57, 83, 108],
    [45, 95],
  ],
};

/** @type {Record<string, string>} a feathered cap, a tiara and a crown */
const HEADWEAR = {
  J: "M35 60q1-15 15-15 8 0 12 6 0-12 7-17 2 12-4 26z",
  Q: "M36 60l-4-15q7 3 9 8 0-8 2-12 3 3 4 8l3-14 3 14q1-5 4-8 2 4 2 12 2-5 9-8l-4 15z",
  K: "M35 60l-3-18 10 8 6.5-9v-3h-3v-3h3v-3h3v3h3v3h-3v3l6.5 9 10-8-3 18z",
};

/**
 * Draw every card of this page in two colours or in four, as the player has chosen. Where a pay
 * table speaks of red and black, as Prime's does, a blue diamond would mislead, so there are two.
 * @param {Felt} [felt] the one that the cards now lie on
 */
export function colourSuits(felt) {
  const { classList } = document.documentElement;
  classList.toggle("four-colours", settings.colours);
  if (!felt) return;
  const rows = felt.pay_tables.flatMap(({ rows }) => rows.map(([name]) => name));
  classList.toggle("red-and-black", /\b(red|black|colours?)\b/i.test(rows.join()));
}

/** @param {string} code */
export function cardName(code) {
  return `${RANK_NAMES[RANKS.indexOf(code[0])]} of ${SUITS[code[1]].name}`;
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale negative for upside down
 */
function pip(suit, x, y, scale) {
  return svg("path", { d: SUITS[suit].path, transform: `translate(${x} ${y}) scale(${scale})` });
}

/**
 * @param {string} rank
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function numeral(rank, x, y, size) {
  const narrowed =
    rank === "T" ? { textLength: size * 0.86, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y, "font-size": size, ...narrowed }, rank.replace("T", "10"));
}

/** @param {string} code */
function middle([rank, suit]) {
  if (rank === "A")
    return [svg("circle", { class: "ring", cx: 50, cy: 70, r: 29 }), pip(suit, 50, 70, 1.9)];
  if (rank in HEADWEAR) {
    return [
      svg("rect", { class: "court", x: 26, y: 22, width: 48, height: 96, rx: 4 }),
      svg("path", { class: "gilt", d: `${HEADWEAR[rank]}M35 62.5h30v4h-30z` }),
      pip(suit, 50, 91, 1.55),
    ];
  }
  const [sides, centre] = PIPS[rank];
  const column = (/** @type {number} */ x, /** @type {number[]} */ heights) =>
    heights.map((y) => pip(suit, x, y, y > 70 ? -0.9 : 0.9));
  return [...column(35, sides), ...column(65, sides), ...column(50, centre)];
}

/**
 * A face holds a full drawing and a bold one. The style sheet picks by the card's size.
 * @param {string} code
 */
function face(code) {
  const [rank, suit] = code;
  const corner = () => [numeral(rank, 13, 23, 22), pip(suit, 13, 34, 0.62)];
  return svg(
    "svg",
    {
      class: `face ${SUITS[suit].name}`,
      viewBox: "0 0 100 140",
      "aria-hidden": "true",
    },
    svg(
      "g",
      { class: "full" },
      ...corner(),
      svg("g", { transform: "rotate(180 50 70)" }, ...corner()),
      ...middle(code),
    ),
    svg("g", { class: "bold" }, numeral(rank, 36, 59, 66), pip(suit, 60, 100, 2.9)),
  );
}

function back() {
  return svg(
    "svg",
    { class: "back", viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg("rect", { class: "panel", x: 6, y: 6, width: 88, height: 128, rx: 5 }),
    svg("rect", { x: 12, y: 12, width: 76, height: 116, rx: 2 }),
    ...[1, 0.76, 0.52].map((n) =>
      svg("path", {
        d: `M50 ${70 - 58 * n}l${38 * n} ${58 * n}l${-38 * n} ${58 * n}l${-38 * n} ${-58 * n}z`,
      }),
    ),
    svg("path", { class: "gem", d: "M50 55l10 15-10 15-10-15z" }),
  );
}

/**
 * One card. It is as wide as the CSS variable `--card`.
 * @param {Face} code
 */
export function card(code) {
  const element = h("span", { class: "card", role: "img" });
  turn(element, code);
  return element;
}

/**
 * @param {HTMLElement} element made by `card`
 * @param {Face} code
 */
export function turn(element, code) {
  element.dataset.card = code ?? "";
  element.setAttribute("aria-label", code ? cardName(code) : "a card, face down");
  element.replaceChildren(h("span", { class: "sides" }, back(), code && face(code)));
}
