// Where the player is. Screens know only addresses such as `/lab/red-dog?decks=1#hand`. A plain file
// server has no such file, so the standalone edition spells it `?at=/lab/red-dog&decks=1#hand`.

import { lifetime } from "./screen.js";
import { STANDALONE } from "./transport.js";

/**
 * The address that a link leads to.
 * @param {string} href
 */
export function addressOf(href) {
  const address = new URL(href, location.href);
  if (!STANDALONE) return address;
  address.pathname = address.searchParams.get("at") ?? "/";
  address.searchParams.delete("at");
  return address;
}

export function here() {
  return addressOf(location.href);
}

/**
 * The link that leads to an address.
 * @param {string} address
 */
export function hrefOf(address) {
  const { pathname, search, hash } = new URL(address, here());
  if (!STANDALONE) return pathname + search + hash;
  return `./${pathname === "/" ? search : `?at=${pathname}${search.replace("?", "&")}`}${hash}`;
}

/**
 * Change the present screen's address, with no new step for Back.
 * @param {string} address
 */
export function rewrite(address) {
  if (!lifetime().aborted) history.replaceState(history.state, "", hrefOf(address));
}
