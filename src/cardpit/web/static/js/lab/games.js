// Naming games and their rules, for the lab and the drills.

import { byId, fill, h } from "../common/dom.js";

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
 * The house rules that differ from standard, in a sentence.
 * @param {Api["GameEntry"]} game
 * @param {Felt} felt
 */
export function rulesInWords(game, { changes }) {
  const schemas = /** @type {Record<string, {title: string}>} */ (game.rules_schema.properties);
  const said = Object.entries(changes).map(([key, value]) => {
    const words = typeof value === "boolean" ? (value ? "yes" : "no") : value;
    return `${schemas[key].title}: ${words}.`;
  });
  return said.length ? `House rules. ${said.join(" ")}` : "Standard rules.";
}
