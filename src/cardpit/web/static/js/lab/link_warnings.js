// Saying which parts of a link the lab has no use for, so that none is passed over in silence.
// A value that does reach a field is judged there, by the server.

import { byId, fill } from "../common/dom.js";
import { cautions } from "../common/games.js";
import { sideBetsIn } from "../rules/side_bets.js";
import { inputs, keep } from "./inputs.js";
import { assumptionFields, betFields, meterFields } from "./question.js";

const FOR_ANY_RULES = /^(rules|hand|dealer|extra|bankroll|hours|pace|goal|system)$/;
const FOR_SOME_RULES = /^(among|designing|table|(bet|meter|priced)\..+)$/;

/** @typedef {[key: string, value: string]} Pair */

/**
 * Call it before anything changes the address. Of a key that is given twice, it keeps the first.
 * @param {Api["GameEntry"] & Api["LabGame"]} game
 * @param {string} prefix of the second table's rules
 * @param {string[]} tabs
 * @returns {(first: boolean, felt: Felt) => void} to call whenever a table's rules are read
 */
export function linkWarnings(game, prefix, tabs) {
  const repeated = [...inputs].filter(([key, value]) => value !== inputs.get(key));
  for (const [key] of repeated) inputs.set(key, inputs.get(key) ?? "");

  const rules = Object.keys(game.presets[0].rules).flatMap((key) => [key, prefix + key]);
  const others = [...inputs].filter(
    ([key]) => !FOR_ANY_RULES.test(key) && !rules.some((rule) => `${key}.`.startsWith(`${rule}.`)),
  );
  const known = (/** @type {Pair} */ [key]) =>
    FOR_SOME_RULES.test(key) || [...game.wagers, ...Object.keys(game.assumptions)].includes(key);
  const unknown = others.filter((pair) => !known(pair));
  /** Those that no rules have yet had a field for. */
  let waiting = others.filter((pair) => known(pair) && pair[1].trim());
  let read = false;
  const tab = location.hash.slice(1);

  function show() {
    const spelt = (/** @type {Pair[]} */ pairs) => pairs.map((pair) => pair.join("=")).join(", ");
    const reasons = {
      "the lab knows no such rule": spelt(unknown),
      "these rules have no use for it": read ? spelt(waiting) : "",
      "the link already gave another value": spelt(repeated),
      "the lab has no such tab": tab && !tabs.includes(tab) ? `#${tab}` : "",
    };
    const notes = Object.entries(reasons).flatMap(([why, parts]) =>
      parts ? [`Left out, since ${why}: ${parts}.`] : [],
    );
    fill(byId("unused"), ...cautions(notes));
  }

  /**
   * A link may give the amounts under a cap as `priced.NAME`. On the tabs that price a table, those
   * are the bets.
   * @param {Felt} felt
   */
  function takePriced(felt) {
    if (felt.rules.max_payout === "none" || ["hand", "evening"].includes(tab)) return;
    for (const { name, key = name } of betFields(felt)) {
      const [amount, other] = [inputs.get(`priced.${name}`), inputs.get(key)];
      if (amount === null) continue;
      if (other && other !== amount) repeated.push([key, other]);
      waiting = waiting.filter(([each]) => each !== `priced.${name}`);
      keep(key, amount);
      keep(`priced.${name}`, null);
    }
  }

  show();
  return (first, felt) => {
    takePriced(felt);
    const fields = [...assumptionFields(felt), ...meterFields(felt), ...betFields(felt)];
    const used = (/** @type {Pair} */ [key, value]) =>
      fields.some((field) => key === (field.key ?? field.name)) ||
      (key === "among" && felt.later_size > 1) ||
      (key === "table" && value === "other") ||
      (key === "designing" && Object.hasOwn(sideBetsIn(felt.rules.side_bets), value));
    waiting = waiting.filter((pair) => !used(pair));
    read ||= first;
    show();
  };
}
