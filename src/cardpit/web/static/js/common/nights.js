// A finished games night in a list: one line, which opens to show its final standings.

import { h } from "./dom.js";
import { standingsTable, winnersOf } from "./standings.js";

export const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Api["FinishedNight"]} night */
export function nightItem({ id, title, time, rounds, standings, your_stack }) {
  const length = `${rounds} ${rounds > 1 ? "rounds" : "round"}`;
  return h(
    "details",
    { class: "night" },
    h(
      "summary",
      {},
      winnersOf(standings),
      h("small", {}, ` ${title}, ${length}, ${when.format(new Date(time))}`),
    ),
    standingsTable("Final standings", standings, your_stack),
    h("a", { class: "button", href: `/table/${id}` }, "See the table"),
  );
}
