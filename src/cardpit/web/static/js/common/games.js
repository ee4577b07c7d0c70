// Games and their house rules, as the pages show them and hand them to one another.

import { here } from "./address.js";
import { api, Refusal, randomHex } from "./api.js";
import { byId, fill, h } from "./dom.js";

/**
 * Fill the switch between games, and give the page that game's colours.
 * @param {Api["GameEntry"][]} games
 * @param {string} current
 * @param {(name: string) => string} address
 */
export function showGames(games, current, address) {
  const links = games.map(({ name, title }) =>
    h("a", { href: address(name), "aria-current": name === current && "page" }, title),
  );
  fill(byId("games"), ...links);
  document.body.dataset.game = current;
}

/**
 * The house rules that differ from standard, in sentences.
 * @param {Felt} felt
 */
export function rulesInWords({ house_rules }) {
  return house_rules.length ? `House rules. ${house_rules.join(" ")}` : "Standard rules.";
}

/**
 * A wager's edge, and whose it is, with any meter or amount that it holds for.
 * @param {{percent: number, given: string}} wager
 */
export function edge({ percent, given }) {
  const whose = percent < 0 ? "player's edge" : "house edge";
  return [`${Math.abs(percent).toFixed(2)}%`, given ? `${whose} ${given}` : whose];
}

/**
 * Whoever chose a table's new rules need not be told of them.
 * @param {TableView} table
 * @returns {Promise<TableView>}
 */
export async function acknowledge(table) {
  if (!table.you.rule_changes.length) return table;
  const move = { type: "acknowledge", rules: table.felt.rules };
  return (await api(`/tables/${table.id}/moves`, { id: randomHex(), move })).table;
}

/** @param {string[]} notes on rules that are legal but unlikely */
export function cautions(notes) {
  return notes.map((note) => h("p", { class: "caution" }, note));
}

/**
 * The address of another page, under these rules.
 * @param {string} path
 * @param {Felt} felt
 * @param {Record<string, string>} [inputs]
 */
export function withRules(path, { changes }, inputs = {}) {
  const query = new URLSearchParams(inputs);
  if (Object.keys(changes).length) query.set("rules", JSON.stringify(changes));
  return `${path}?${query}`.replace(/\?$/, "");
}

/**
 * Inputs for an address: the blank ones are left out, and an object goes as JSON.
 * @param {Record<string, unknown>} inputs
 * @returns {Record<string, string>}
 */
export function asQuery(inputs) {
  const filled = (/** @type {object} */ all) =>
    Object.entries(all).filter(([, value]) => String(value ?? "").trim());
  const spelt = filled(inputs).map(([key, value]) => [
    key,
    typeof value === "object" ? JSON.stringify(Object.fromEntries(filled(value))) : value,
  ]);
  return Object.fromEntries(spelt.filter(([, value]) => value !== "{}"));
}

/** @returns {Rules} those that `withRules` put in this page's address */
export function rulesInAddress() {
  return objectInAddress("rules", "house rules");
}

/**
 * @param {string} key
 * @param {string} title in the plural
 */
export function objectInAddress(key, title = key) {
  try {
    const value = JSON.parse(here().searchParams.get(key) ?? "{}");
    if (value.constructor === Object) return value;
  } catch {
    // It is refused below, like JSON that is not an object.
  }
  throw new Refusal(`The ${title} in this link are damaged, and could not be used.`, 422);
}
