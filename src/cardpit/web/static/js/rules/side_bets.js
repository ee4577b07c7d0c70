// A user's own side bets in the rules form: a small felt for each. The lab's designer changes them.

import { button, fill, h } from "../common/dom.js";
import { cautions, edge } from "../common/games.js";

/**
 * A side bet as a rules file holds it.
 * @typedef {object} SideBet
 * @property {string} [title]
 * @property {string} [cards]
 * @property {string} [fold]
 * @property {string} [stake]
 * @property {{seed?: string, share?: string}} [meter]
 * @property {Record<string, string>} [envy]
 * @property {Record<string, string>} pays
 */

/**
 * The house rule `side_bets` travels as one JSON text.
 * @param {unknown} rule
 * @returns {Record<string, SideBet>} by name
 */
export function sideBetsIn(rule) {
  try {
    const bets = JSON.parse(String(rule));
    return bets?.constructor === Object ? bets : {};
  } catch {
    return {}; // It is "none", or else the server has refused it and the form says why.
  }
}

/** @param {Record<string, object>} bets */
export function sideBetsRule(bets) {
  return Object.keys(bets).length ? JSON.stringify(bets) : "none";
}

/**
 * @param {import("./controls.js").RuleSchema} schema
 * @param {SideBet} bet
 */
export function terms({ cards = [] }, bet) {
  const { words } = cards.find(({ name }) => name === bet.cards) ?? cards[0];
  return [
    `Pays on ${words}.`,
    bet.fold && "A fold loses it.",
    bet.stake && `The stake is ${bet.stake}.`,
    bet.meter &&
      `The meter starts at ${bet.meter.seed}, and gains ${bet.meter.share} of each stake.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {import("./controls.js").RuleSchema} schema
 * @param {(value: string) => void} set
 * @param {(name: string) => void} design go to the designer; with no name, for a new bet
 * @returns {import("./controls.js").Control}
 */
export function sideBets(schema, set, design) {
  const felts = h("div", { class: "side-bets" });
  const [problem, notes] = [h("div", { "aria-live": "polite" }), h("div", { class: "cautions" })];
  const removed = h("div", { class: "announcement", "aria-live": "polite" });
  const add = button("Design a side bet", () => design(""));
  /** @type {Map<string, HTMLElement>} */
  const costs = new Map();
  /** The rule as it was, until a removal is undone or anything else changes it. */
  let undo = { from: "", to: "" };
  let shown = "";

  /**
   * @param {string} rule
   * @param {string} name
   */
  function remove(rule, name) {
    const { [name]: bet, ...rest } = sideBetsIn(rule);
    undo = { from: sideBetsRule(rest), to: rule };
    const back = button("Undo", () => set(undo.to));
    set(undo.from);
    fill(removed, h("p", {}, `Removed ${bet.title}.`), back);
    back.focus();
  }

  /** @type {import("./controls.js").Control["show"]} */
  function show(value, _, felt) {
    const rule = String(value);
    if (rule === shown) return;
    shown = rule;
    if (rule !== undo.from) fill(removed);
    costs.clear();
    const each = Object.entries(sideBetsIn(rule)).map(([name, bet]) => {
      const cost = h("p", { class: "cost" });
      costs.set(name, cost);
      const rows = felt.pay_tables.flatMap(({ wager, rows }) => (wager === name ? rows : []));
      return h(
        "div",
        { class: "wager", role: "group", "aria-label": bet.title },
        cost,
        h("p", { class: "title" }, bet.title),
        h("dl", {}, ...rows.flatMap(([row, pays]) => [h("dt", {}, row), h("dd", {}, pays)])),
        h("p", { class: "help" }, terms(schema, bet)),
        h(
          "div",
          { class: "row" },
          button("Edit", () => design(name)),
          button("Remove", () => remove(rule, name)),
        ),
      );
    });
    fill(felts, ...each);
  }

  return {
    element: h("div", { class: "side-bets" }, felts, h("div", {}, problem, notes, removed, add)),
    follows: true,
    show,
    echo: show,
    unread() {},
    blame(message) {
      const mend = h(
        "div",
        { class: "row" },
        button("Mend it", () => design("")),
        button("Leave out all side bets", () => set("none")),
      );
      fill(problem, message && h("p", { class: "error" }, message), message && mend);
      add.hidden = Boolean(message);
      if (!message) return;
      fill(felts); // they are the bets as they were, and not as they are
      shown = "";
    },
    price(edges, said) {
      for (const [name, cost] of costs) {
        const wager = edges?.find((each) => each.wager === name);
        const [figure, whose] = wager ? edge(wager) : [];
        if (edges) fill(cost, wager && h("b", {}, figure), " ", h("small", {}, whose));
        cost.ariaBusy = String(!edges);
      }
      if (edges) fill(notes, ...cautions(said));
      notes.ariaBusy = String(!edges);
    },
    merge: (own, added) => sideBetsRule({ ...sideBetsIn(own), ...sideBetsIn(added) }),
    replaces: (own, added) =>
      (own !== "none" && sideBetsRule(sideBetsIn(own)) === "none") ||
      Object.entries(sideBetsIn(own)).some(
        ([name, bet]) => JSON.stringify(sideBetsIn(added)[name] ?? bet) !== JSON.stringify(bet),
      ),
  };
}
