// What the two screens about devices share.

import { shown } from "./amounts.js";
import { h } from "./dom.js";

/** @param {Api["PlayerSummary"]} player */
export function describe({ name, balance, rounds }) {
  const played = `${rounds.toLocaleString("en")} ${rounds === 1 ? "round" : "rounds"}`;
  const has = `, with ${shown(balance)} chips and ${played} played`;
  return h("span", {}, h("b", {}, h("bdi", {}, name)), has);
}
