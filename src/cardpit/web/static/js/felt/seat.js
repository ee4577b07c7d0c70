// One seat on the felt: its cards, its spots and its name plate.

import { hundredths, shown } from "../common/amounts.js";
import { capitalised, fill, h, redraw } from "../common/dom.js";
import { stack } from "./chips.js";
import { terms } from "./printing.js";
import { netFigure, netOf, seatNet } from "./slip.js";

const PLACES = ["", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th"];
const FITS_A_CIRCLE = /^\S{1,5}( \S{1,5})?$/;

/**
 * The outlines that cards are dealt into.
 * @param {number} count
 */
export function slots(count) {
  return Array.from({ length: count }, () => h("span", { class: "slot" }));
}

/** @param {number[]} amounts */
function sum(amounts) {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/** @param {Api["LineView"][]} lines */
function badge(lines) {
  return netFigure(sum(lines.map((line) => hundredths(line.net))), "Push", "badge");
}

/**
 * The side bets' boxes, in up to three even rows.
 * @param {HTMLElement[]} boxes
 */
function sideBets(boxes) {
  const rows = Math.min(3, Math.ceil(boxes.length / 4));
  const element = h("div", { class: `side-bets ${boxes.length > 3 ? "many" : "few"}` }, ...boxes);
  // The boxes may scroll, and in a replay none of them takes focus.
  if (!element.querySelector("button")) element.tabIndex = 0;
  element.style.setProperty("--boxes", String(boxes.length));
  element.style.setProperty("--columns", String(Math.ceil(boxes.length / rows)));
  return element;
}

export class Seat {
  #spots;
  /** The side bets that have no spot here. Another player's are shown as one sum. */
  #summed;
  #words = h("p", { class: "words" });
  #total = h("div", { class: "total" });
  #extras = h("p", { class: "extras" });
  #plate = h("p", { class: "plate pill" });

  /**
   * @param {Felt} felt
   * @param {boolean} yours
   * @param {((wager: string) => void) | undefined} tap makes the spots into buttons
   */
  constructor(felt, yours, tap) {
    const spot = (/** @type {string} */ name, /** @type {string} */ title, kind = "") => {
      const attributes = { class: `spot ${kind}`, "data-wager": name };
      const element =
        tap && kind !== "choice"
          ? h("button", {
              ...attributes,
              type: "button",
              "data-repeats": true,
              onclick: () => tap(name),
            })
          : h("div", { ...attributes, role: "img" });
      const wager = yours && felt.spots.find((each) => each.name === name);
      const takes = wager ? terms(felt, wager) : "";
      if (kind === "side") element.title = title;
      if (takes) element.setAttribute("aria-description", takes);
      return { name, title, takes, element };
    };
    const [main, ...others] = felt.spots;
    const second = others[0] && FITS_A_CIRCLE.test(others[0].title) ? others.splice(0, 1) : [];
    const circles = [
      ...second.map(({ name, title }) => spot(name, title)),
      spot(main.name, main.title, "main"),
      ...felt.choice_spots.map((name) => spot(name, capitalised(name), "choice")),
    ];
    const boxes = yours ? others.map(({ name, title }) => spot(name, title, "side")) : [];
    this.#spots = [...circles, ...boxes];
    this.#summed = yours ? [] : others.map(({ name }) => name);
    this.slots = felt.shared_hand ? [] : slots(felt.hand_size);
    this.element = h(
      "div",
      { class: `seat ${yours ? "yours" : "other"}`, role: "group" },
      this.slots.length > 0 && h("div", { class: "hand" }, ...this.slots),
      this.#words,
      !yours && this.#total,
      h("div", { class: "spots" }, ...circles.map(({ element }) => element)),
      boxes.length > 0 && sideBets(boxes.map(({ element }) => element)),
      this.#extras,
      this.#plate,
    );
  }

  /** @param {SceneSeat | undefined} seat nobody, for an empty chair */
  show(seat) {
    const { element } = this;
    const { stakes = {}, result } = seat ?? {};
    element.setAttribute("aria-label", seat?.name ?? "");
    element.setAttribute("aria-hidden", String(!seat));
    element.classList.toggle("dimmed", Boolean(seat?.dimmed));
    element.classList.toggle("deciding", Boolean(seat?.deciding));
    element.dataset.result = result ? netOf(hundredths(result.net)).tone : "";
    fill(this.#words, capitalised(seat?.words ?? ""));
    const place = result?.place && PLACES[result.place];
    fill(
      this.#plate,
      seat && h("bdi", { class: "name" }, seat.name),
      place ? h("b", { class: "place", "data-place": result.place }, place) : null,
      result ? seatNet(result) : seat && h("span", { class: "note" }, seat.note),
    );
    const total = sum(Object.values(stakes));
    redraw(this.#total, total, () =>
      total ? [stack(total), h("span", { class: "unseen" }, `Bets ${shown(total)}`)] : [],
    );
    this.#showSpots(stakes, result?.lines ?? []);
    this.#showExtras(stakes, result?.lines ?? []);
  }

  /**
   * @param {Stakes} stakes
   * @param {Api["LineView"][]} lines
   */
  #showSpots(stakes, lines) {
    for (const { name, title, takes, element } of this.#spots) {
      const stake = stakes[name];
      const own = lines.filter((line) => line.wager === name);
      const net = own.length ? netOf(sum(own.map((line) => hundredths(line.net)))) : null;
      element.dataset.result = net?.tone ?? "";
      element.classList.toggle("empty", !stake);
      element.setAttribute(
        "aria-label",
        `${title}: ${stake ? shown(stake) : "nothing"}${net ? `, result ${net.text}` : ""}`,
      );
      redraw(element, [stake, net], () => [
        h("bdi", { class: "title" }, title),
        stake ? stack(stake) : takes && h("span", { class: "terms" }, takes),
        net && badge(own),
      ]);
    }
  }

  /**
   * A badge for each line that has no spot, such as a bonus, envy or a cap, so that the seat's
   * badges add up to its result.
   * @param {Stakes} stakes
   * @param {Api["LineView"][]} lines
   */
  #showExtras(stakes, lines) {
    /** @type {Map<string, Api["LineView"][]>} */
    const byTitle = new Map();
    for (const line of lines) {
      if (this.#spots.some(({ name }) => name === line.wager)) continue;
      const title = this.#summed.includes(line.wager) ? "Side bets" : line.title;
      byTitle.set(title, [...(byTitle.get(title) ?? []), line]);
    }
    const staked = lines.length ? 0 : sum(this.#summed.map((name) => stakes[name] ?? 0));
    fill(
      this.#extras,
      staked > 0 && h("span", {}, `Side bets ${shown(staked)}`),
      ...[...byTitle].map(([title, own]) => h("span", {}, `${title} `, badge(own))),
    );
  }
}
