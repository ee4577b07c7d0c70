// The lab's one question: a table's rules, and the meters, bets and assumptions in the address.
// Every tab edits this same question, and sends it whole.

import { capitalised } from "../common/dom.js";
import { sideBetsIn } from "../rules/side_bets.js";
import { inputs, keep, typed, values } from "./inputs.js";

/** @typedef {import("./inputs.js").Field} Field */

const USUAL_BET = 10;
export const GLIMPSE = ["sees", "tells", "how_often"];
/** What a player brings to a table, and for how long. */
export const STAY = [
  { name: "bankroll", title: "Bankroll", usual: "200" },
  { name: "hours", title: "Hours", usual: "3" },
  { name: "pace", title: "Rounds an hour", usual: "60" },
];

/** @type {Record<string, Partial<Field>>} any other assumption is shown in the server's words */
const WORDS = {
  sees: { title: "Cards glimpsed", placeholder: "1 or 2", words: false },
  tells: { title: "Known only as", placeholder: "Like A/JQK" },
  how_often: { title: "How often", placeholder: "100%" },
  players: { title: "Players who bet it", placeholder: "1", words: false },
  seen: { title: "Other cards seen", placeholder: "None" },
};

/** @type {Field[]} */
let assumptions = [];

/** @param {Api["LabGame"]["assumptions"]} meanings */
export function offerAssumptions(meanings) {
  assumptions = Object.entries(meanings).map(([name, help]) => ({
    name,
    words: true,
    title: capitalised(name.replaceAll("_", " ")),
    ...(WORDS[name] ?? { help }),
  }));
}

/**
 * Players matter only for envy, and a glimpse only where it leaves something unseen.
 * @param {Felt} felt
 */
export function assumptionFields({ rules, later_size }) {
  const envy = Object.values(sideBetsIn(rules.side_bets)).some((bet) => bet.envy);
  return assumptions.filter(({ name }) =>
    name === "players" ? envy : !GLIMPSE.includes(name) || later_size > 1,
  );
}

/**
 * @param {Felt} felt
 * @returns {(Field & {of: string})[]}
 */
export function meterFields({ rules }) {
  return Object.entries(sideBetsIn(rules.side_bets)).flatMap(([of, { title, meter }]) =>
    meter ? [{ name: `meter.${of}`, title: `${title} meter`, placeholder: meter.seed, of }] : [],
  );
}

/**
 * A field for each wager against the house.
 * @param {Felt} felt
 * @returns {Field[]}
 */
export function betFields({ spots, rules }) {
  const [{ min_bet, max_bet }] = spots;
  const usual = String(Math.max(Number(min_bet), Math.min(USUAL_BET, Number(max_bet))));
  const own = (/** @type {string} */ name) => Object.hasOwn(sideBetsIn(rules.side_bets), name);
  return spots
    .filter(({ name, amount }) => amount === null || own(name))
    .map(({ name, title, amount }, n) => ({
      name,
      // A user may call a bet "hours", and Prime is both a wager and a rule.
      key: own(name) || Object.hasOwn(rules, name) ? `bet.${name}` : name,
      title,
      stake: amount,
      usual: n ? "" : usual,
      placeholder: "No bet",
    }));
}

/**
 * The question about one table. It has only the parts that this table's rules have a use for.
 * @param {Felt} felt
 */
export function question(felt) {
  return {
    ...values(assumptionFields(felt)),
    rules: felt.changes,
    meters: Object.fromEntries(meterFields(felt).map((field) => [field.of, typed(field)])),
    bets: values(betFields(felt)),
  };
}

/**
 * A side bet's meter and amount are kept under its name, so they must follow a new one.
 * @param {string} from
 * @param {string} to
 * @param {boolean} shared the other table still has a bet of the old name
 */
export function renameBet(from, to, shared) {
  for (const part of ["meter.", "bet."]) {
    if (inputs.has(part + from)) keep(part + to, inputs.get(part + from));
    if (!shared) keep(part + from, null);
  }
}
