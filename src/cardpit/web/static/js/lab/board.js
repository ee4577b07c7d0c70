// Two tables side by side: their edges, their strategies and their return tables.

import { besides, elementsOf, sentencesIn, tablesIn } from "../charts/answers.js";
import { number, table } from "../charts/figures.js";
import { byId, fill, h } from "../common/dom.js";
import { edge } from "../common/games.js";

/** @typedef {Api["TableOdds"]} Odds */

/** @param {string} why there are no figures */
export function clearBoard(why) {
  for (const id of ["edges", "strategies", "second-answer", "return-tables"]) fill(byId(id));
  fill(byId("verdict"), h("p", {}, why));
}

/**
 * @param {Odds[]} tables
 * @param {string} other what the second is called
 */
export function showBoard([first, second], other) {
  const titles = new Map(
    [...first.wagers, ...second.wagers].map((w) => [w.edge.wager, w.edge.title]),
  );
  const wagers = [...titles].map(([name, title]) => {
    const [mine, theirs] = [first, second].map((t) => t.wagers.find((w) => w.edge.wager === name));
    return { id: `returns-${name}`, title, mine, theirs };
  });
  const rows = wagers.map(({ title, mine, theirs }) => [title, figure(mine), figure(theirs)]);
  const plays =
    first.strategy === second.strategy ? [] : [["Play", first.strategy, second.strategy]];
  fill(byId("edges"), table("", ["Wager", "Your table", other], [...rows, ...plays]));

  // The edges above stand in for the answer's headline, and for its own table of the wagers.
  const restOf = (/** @type {Odds} */ { answer, wagers: [{ edge }] }) =>
    answer.filter((b) =>
      b.kind === "table" ? b.rows[0][0] !== edge.title : b.role !== "headline",
    );
  const costs = wagers.map(({ mine, theirs }) => mine && h("p", {}, compared(mine, theirs, other)));
  fill(byId("verdict"), ...costs, ...elementsOf(sentencesIn(restOf(first))));
  fill(byId("strategies"), ...elementsOf(tablesIn(restOf(first))));
  fill(byId("second-answer"), ...elementsOf(besides(restOf(second), first.answer)));

  const tables = byId("return-tables");
  const open = [...tables.querySelectorAll("details[open]")].map(({ id }) => id);
  if (!tables.childElementCount) open.push(wagers[wagers.length - 1].id);
  const parts = wagers.map(({ id, title, mine, theirs }) => {
    const differs = JSON.stringify(mine) !== JSON.stringify(theirs);
    const both = [
      mine && returns(mine, differs ? "Your table" : "Both tables"),
      theirs && differs && returns(theirs, other),
    ];
    const body = h("div", { class: "compared" }, ...both);
    return h("details", { id, open: open.includes(id) }, h("summary", {}, title), body);
  });
  fill(tables, ...parts);
}

/** @param {Api["WagerOdds"]} [wager] */
function figure(wager) {
  const [percent, whose] = wager ? edge(wager.edge) : ["", "not offered"];
  return h("span", {}, h("b", {}, percent), " ", h("small", {}, whose));
}

/**
 * @param {Api["WagerOdds"]} mine
 * @param {Api["WagerOdds"] | undefined} theirs
 * @param {string} other
 */
function compared(mine, theirs, other) {
  const [{ text }] = sentencesIn(mine.answer);
  if (!theirs || theirs.edge.house_edge === mine.edge.house_edge) return text;
  const gap = mine.edge.percent - theirs.edge.percent;
  const chips = number(Math.abs(gap), Math.abs(gap) < 0.01 ? 4 : 2);
  const how = gap > 0 ? "worse" : "better";
  return `${text} That is ${chips} chips ${how} than at the ${other.toLowerCase()}.`;
}

/**
 * @param {Api["WagerOdds"]} wager
 * @param {string} whose
 */
function returns({ answer }, whose) {
  const tables = tablesIn(answer).map((each) => ({ ...each, title: "" }));
  return h("div", { class: "stack" }, h("h3", {}, whose), ...elementsOf(tables));
}
