// What is printed on the felt. Every word and figure comes from the rules in force.

import { shown } from "../common/amounts.js";
import { h, svg } from "../common/dom.js";
import { onResize } from "../common/screen.js";
import { pulse } from "./motion.js";

/** @param {Api["PrintedTable"]} table */
export function payTable({ title, rows }) {
  const lines = rows.map(([name, odds]) =>
    h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, odds)),
  );
  return h("table", { class: "pays" }, h("caption", {}, title), h("tbody", {}, ...lines));
}

/** @param {Felt} felt */
export function limits(felt) {
  return `Limits ${shown(felt.min_bet)} to ${shown(felt.max_bet)}`;
}

/**
 * What a spot takes: "Stake 1" or "1 to 100". It is empty where the table's limits apply.
 * @param {Felt} felt
 * @param {Api["Spot"]} spot
 */
export function terms(felt, { amount, min_bet, max_bet }) {
  if (amount) return `Stake ${shown(amount)}`;
  if (min_bet === felt.min_bet && max_bet === felt.max_bet) return "";
  return `${shown(min_bet)} to ${shown(max_bet)}`;
}

/**
 * A place for a meter's figure, which `showMeters` fills.
 * @param {string} wager
 */
function meterFigure(wager) {
  return h("b", { "data-meter": wager });
}

/**
 * @param {Element} within
 * @param {Scene["meters"]} meters
 */
export function showMeters(within, meters) {
  for (const figure of within.querySelectorAll("[data-meter]")) {
    const amount = meters[figure.getAttribute("data-meter") ?? ""];
    // The hundredths always show, so that the figure keeps its width as it grows.
    const text = shown(amount).replace(/^[^.]+$/, "$&.00");
    if (figure.textContent && figure.textContent !== text) pulse(figure);
    figure.textContent = text;
  }
}

/**
 * A sign for each progressive.
 * @param {Scene} scene
 */
export function meterSigns({ felt, meters }) {
  const signs = felt.spots
    .filter(({ name }) => name in meters)
    .map(({ name, title }) => h("p", {}, h("bdi", {}, title), " ", meterFigure(name)));
  return signs.length > 0 && h("div", { class: "meters" }, ...signs);
}

/**
 * Every pay table, with its bet's own terms and meter underneath.
 * @param {Scene} scene
 */
export function payTables({ felt, meters }) {
  return felt.pay_tables.map((printed) => {
    const spot = felt.spots.find(({ name }) => name === printed.wager);
    const said = spot && terms(felt, spot);
    const meter = printed.wager in meters ? [" · Meter ", meterFigure(printed.wager)] : [];
    const table = payTable(printed);
    if (said) table.createTFoot().append(h("tr", {}, h("td", { colspan: 2 }, said, ...meter)));
    return table;
  });
}

/**
 * The felt's one rule: on a curve, and in plain lines for a felt too small for the curve.
 * @param {Felt} felt
 */
export function notice(felt) {
  const curved = (
    /** @type {string} */ id,
    /** @type {string} */ d,
    /** @type {string} */ text,
  ) => [
    svg("path", { id, d }),
    svg("text", { class: id }, svg("textPath", { href: `#${id}`, startOffset: "50%" }, text)),
  ];
  const smallPrint = `${limits(felt)} · Play money`;
  return [
    svg(
      "svg",
      {
        class: "notice curved",
        viewBox: "0 0 600 84",
        role: "img",
        "aria-label": `${felt.notice}. ${smallPrint}`,
      },
      svg("path", { class: "rule-line", d: "M22 2Q300 46 578 2M8 34Q300 82 592 34" }),
      ...curved("large-print", "M10 24Q300 71 590 24", felt.notice),
      ...curved("small-print", "M0 53Q300 104 600 53", smallPrint),
    ),
    felt.notice && h("p", { class: "notice straight" }, felt.notice),
  ];
}

/** The pay tables: on the felt where they fit, and all of them in a dialog one tap away. */
export class PayTables {
  left = h("div", { class: "printed left" });
  right = h("div", { class: "printed right" });
  button = h(
    "button",
    { type: "button", class: "open-tables", onclick: () => this.dialog.showModal() },
    h("span", { class: "pill" }, "Pay tables"),
  );
  #list = h("div", { class: "tables" });
  dialog = h(
    "dialog",
    { class: "all-tables", "aria-label": "Pay tables" },
    h(
      "form",
      { method: "dialog" },
      h("h2", {}, "Pay tables"),
      h("button", { class: "quiet" }, "Close"),
    ),
    h(
      "div",
      { class: "body", tabindex: 0, role: "region", "aria-label": "Every pay table" },
      this.#list,
    ),
  );

  constructor() {
    document.body.append(this.dialog);
    this.dialog.addEventListener(
      "click",
      ({ target }) => target === this.dialog && this.dialog.close(),
    );
    onResize([this.left, this.right], () => this.fit());
  }

  /** @param {Scene} scene */
  print(scene) {
    const tables = payTables(scene);
    const half = Math.min(2, Math.ceil(tables.length / 2));
    this.left.replaceChildren(...tables.slice(0, half));
    this.right.replaceChildren(...tables.slice(half));
    if (tables.length < 2) this.right.append(h("p", { class: "crest" }, scene.felt.title));
    this.#list.replaceChildren(...payTables(scene));
  }

  /** Hide each table that overflows its side of the felt. The button shows if any is hidden. */
  fit() {
    for (const side of [this.left, this.right]) {
      const tables = [...side.querySelectorAll("table")];
      for (const table of tables) table.hidden = false;
      let { clientWidth: width, clientHeight: height } = side;
      const gap = Number.parseFloat(getComputedStyle(side).columnGap);
      const sizes = tables.map((table) => [table.offsetWidth + gap, table.offsetHeight]);
      for (const [n, [wide, high]] of sizes.entries()) {
        tables[n].hidden = !high || wide > width || high > height;
        if (tables[n].hidden) continue;
        width -= wide;
        // The next one stands nearer the middle, where it must end above the band.
        height = side.clientHeight * 0.7;
      }
    }
    this.button.hidden = ![this.left, this.right].some((side) => side.querySelector("[hidden]"));
  }
}
