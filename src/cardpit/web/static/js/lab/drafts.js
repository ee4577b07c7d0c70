// Side bets as they are being typed. The server reads and judges them, as the rule `side_bets`.

import { api, COUNTING_MS, Refusal } from "../common/api.js";
import { sideBetsIn, sideBetsRule } from "../rules/side_bets.js";

/** @typedef {{hand: string, pays: string}} DraftRow */

/**
 * @typedef {object} Draft
 * @property {string} name
 * @property {string} title
 * @property {string} cards blank for the usual ones
 * @property {string} fold
 * @property {string} stake
 * @property {string} seed
 * @property {string} share
 * @property {DraftRow[]} pays
 * @property {DraftRow[]} envy
 */

const LONGEST_NAME = 24;

/**
 * A short name for commands and rules files, which no amount could be taken for.
 * @param {string} title
 */
export function nameFor(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["side-bet"];
  const name = [...words.join("-")].slice(0, LONGEST_NAME).join("").replace(/-$/, "");
  return /^\p{N}/u.test(name) ? `bet-${name}` : name;
}

/** @param {Draft[]} others */
export function newDraft(others) {
  let title = "My Side Bet";
  for (let n = 2; others.some((other) => other.title === title); n++) title = `My Side Bet ${n}`;
  return draftOf(nameFor(title), { title, pays: {} });
}

/** @param {unknown} rule */
export function draftsIn(rule) {
  return Object.entries(sideBetsIn(rule)).map(([name, bet]) => draftOf(name, bet ?? {}));
}

/**
 * @param {string} name
 * @param {import("../rules/side_bets.js").SideBet} bet
 * @returns {Draft}
 */
function draftOf(name, { title = name, cards, fold, stake, meter, pays, envy }) {
  const text = (/** @type {unknown} */ value) => String(value ?? "").trim();
  const rows = (/** @type {unknown} */ table = {}) =>
    Object.entries(table instanceof Object ? table : { [text(table)]: "" }).map(([hand, pays]) => ({
      hand: text(hand),
      pays: text(pays),
    }));
  return {
    name: text(name),
    title: text(title),
    cards: text(cards),
    fold: text(fold),
    stake: text(stake),
    seed: text(meter?.seed),
    share: text(meter?.share),
    pays: rows(pays),
    envy: rows(envy),
  };
}

/**
 * House rules in which a pasted table is the only rows of a draft. The server reads only whole
 * bets, so one that has no stake yet is lent one.
 * @param {Draft} draft
 * @param {string} pays
 */
export function rulesOfPaste({ title, cards, stake, seed, share }, pays, withMeter = false) {
  const meter = withMeter ? { seed: seed || "1", share: share || "1%" } : undefined;
  const pasted = given({ title, cards, pays, meter, stake: stake || 1 });
  return { side_bets: JSON.stringify({ pasted }) };
}

/**
 * Have the server read a pasted table, with a meter if it turns out to need one.
 * @param {string} game
 * @param {Draft} draft
 * @param {string} pays
 * @returns {Promise<{rows: DraftRow[], notes: string[]}>}
 */
export async function readRows(game, draft, pays, withMeter = false) {
  try {
    const edits = rulesOfPaste(draft, pays, withMeter);
    const read = await api(`/games/${game}/reading`, { edits });
    // An edge means nothing at a meter or a stake that was only lent.
    const lent = withMeter && !(draft.seed && draft.share && draft.stake);
    const asked = read.has_printed_edge && !lent;
    const checked = asked ? await api(`/games/${game}/printed-edges`, { edits }, COUNTING_MS) : {};
    const notes = [checked, read.notes_by_rule].flatMap(({ side_bets = [] }) => side_bets);
    return { rows: draftsIn(read.felt.rules.side_bets)[0].pays, notes };
  } catch (error) {
    if (!(error instanceof Refusal && error.part)) throw error;
    if (!withMeter && error.part.path[2] === "meter") return readRows(game, draft, pays, true);
    error.message = error.message.replace(/^.*?pasted: /, "");
    throw error;
  }
}

/**
 * The rows that name a hand. The server knows a row by its place among these.
 * @param {DraftRow[]} rows
 */
export function named(rows) {
  return rows.filter(({ hand }) => hand.trim());
}

/**
 * The drafts that have a row, and so are on the table. The server knows each by its place here.
 * @param {Draft[]} drafts
 */
export function offered(drafts) {
  return drafts.filter(({ pays }) => named(pays).length);
}

/**
 * An object would lose the first of two equal keys, and put a key such as "777" first. Spaces,
 * which the server ignores, keep every pair and its place.
 * @template T
 * @param {[string, T][]} pairs
 */
function inOrder(pairs) {
  const all = new Map();
  for (const [typed, value] of pairs) {
    let key = typed;
    while (all.has(key) || /^\d+$/.test(key)) key += " ";
    all.set(key, value);
  }
  return Object.fromEntries(all);
}

/** @param {Record<string, unknown>} parts of which the blank ones are left out */
function given(parts) {
  const pairs = Object.entries(parts).filter(([, part]) => String(part ?? "").trim());
  return pairs.length ? Object.fromEntries(pairs) : undefined;
}

/** @param {Draft[]} drafts */
export function ruleOf(drafts) {
  const table = (/** @type {DraftRow[]} */ rows) =>
    named(rows).length ? inOrder(named(rows).map(({ hand, pays }) => [hand, pays])) : undefined;
  return sideBetsRule(
    inOrder(
      offered(drafts).map(({ name, seed, share, pays, envy, ...rest }) => [
        name,
        given({ ...rest, meter: given({ seed, share }), envy: table(envy), pays: table(pays) }),
      ]),
    ),
  );
}
