// What is printed on the felt. Every word and figure comes from the rules in force.

import { shown } from "../common/amounts.js";
import { h, svg } from "../common/dom.js";
import { onResize } from "../common/screen.js";
import { pulse } from "./motion.js";

/**
 * A row that pays from a meter has a place for the amount, which `showMeters` fills.
 * @param {Api["PrintedTable"]} table
 * @param {Record<string, string>} jackpots
 */
function payTable({ title, wager, rows }, jackpots = {}) {
  const lines = rows.map(([name, pays]) => {
    const worth = name in jackpots && [meterFigure(wager, name), " ", h("small", {}, pays)];
    return h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, ...(worth || [pays])));
  });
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
 * @param {string} [row] for what that row pays from the meter
 */
function meterFigure(wager, row) {
  return h("b", { "data-meter": wager, "data-row": row ?? "" });
}

/**
 * @param {Element} within
 * @param {Pick<Scene, "meters" | "jackpots">} amounts
 */
export function showMeters(within, { meters, jackpots }) {
  for (const figure of within.querySelectorAll("[data-meter]")) {
    const [wager, row] = ["data-meter", "data-row"].map((name) => figure.getAttribute(name) ?? "");
    const amount = row ? jackpots[wager][row] : meters[wager];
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
 * Every pay table, with its notes and its bet's own terms underneath.
 * @param {Pick<Scene, "felt" | "jackpots">} scene
 */
export function payTables({ felt, jackpots }) {
  const footnote = (/** @type {string} */ words) => h("tr", {}, h("td", { colspan: 2 }, words));
  return felt.pay_tables.map((printed) => {
    const spot = felt.spots.find(({ name }) => name === printed.wager);
    const said = spot && terms(felt, spot);
    const table = payTable(printed, jackpots[printed.wager]);
    table
      .createTFoot()
      .append(...[...printed.notes, said ? `${said}.` : ""].filter(Boolean).map(footnote));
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

  /** Hide each note or table that overflows its side of the felt. The button then shows them. */
  fit() {
    for (const side of [this.left, this.right]) {
      const tables = [...side.querySelectorAll("table")];
      for (const part of side.querySelectorAll("[hidden]")) part.removeAttribute("hidden");
      let { clientWidth: width, clientHeight: height } = side;
      const gap = Number.parseFloat(getComputedStyle(side).columnGap);
      const aboveBand = side.clientHeight * 0.7;
      // A table that its notes made long would come too close to the other seats.
      const withNotes = side.closest(".alone") ? height : aboveBand;
      for (const table of tables) {
        for (const note of [...table.querySelectorAll("tfoot tr")].reverse())
          note.toggleAttribute("hidden", table.offsetHeight > withNotes);
        const [wide, high] = [table.offsetWidth, table.offsetHeight];
        table.hidden = !high || wide > width || high > height;
        if (table.hidden) continue;
        width -= wide + gap;
        // The next one stands nearer the middle, where it must end above the band.
        height = aboveBand;
      }
    }
    this.button.hidden = ![this.left, this.right].some((side) => side.querySelector("[hidden]"));
  }
}
