// A games night's standings, as the table, the lobby and History show them.

import { shown, signed, tone } from "./amounts.js";
import { h } from "./dom.js";

/**
 * @param {string} caption
 * @param {Api["Standing"][]} standings
 * @param {number | null} [yours] the viewer's stack
 */
export function standingsTable(caption, standings, yours) {
  const heading = (/** @type {string} */ title) => h("th", { scope: "col" }, title);
  const rows = standings.map(({ place, name, chips, net, rebuys, stack, removed }) =>
    h(
      "tr",
      { "aria-current": stack === yours && "true" },
      h("td", {}, String(place ?? "–")),
      h(
        "th",
        { scope: "row" },
        h("bdi", {}, name),
        rebuys > 0 && h("small", {}, ` ${rebuys} ${rebuys > 1 ? "rebuys" : "rebuy"}`),
        removed && h("small", {}, " removed"),
      ),
      h("td", {}, shown(chips)),
      h("td", { class: tone(net) }, signed(net)),
    ),
  );
  return h(
    "table",
    { class: "standings" },
    h("caption", {}, caption),
    h("thead", {}, h("tr", {}, ...["#", "Name", "Chips", "Net"].map(heading))),
    h("tbody", {}, ...rows),
  );
}

/**
 * Who won, such as "North won." or "North and East tied."
 * @param {Api["Standing"][]} standings
 */
export function winnersOf(standings) {
  const names = standings
    .filter(({ place }) => place === 1)
    .map(({ name }) => `\u2068${name}\u2069`);
  if (!names.length) return standings.length ? "Nobody won." : "No round was played.";
  return `${new Intl.ListFormat("en-GB").format(names)} ${names.length > 1 ? "tied" : "won"}.`;
}
