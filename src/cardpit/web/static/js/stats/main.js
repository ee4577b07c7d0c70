// Luck and skill: the result in three parts, its path, the costliest mistakes and the hands.

import { bar, gain, number, table, tile, unseen } from "../charts/figures.js";
import { chart } from "../charts/paths.js";
import { signed, tone } from "../common/amounts.js";
import { api, signIn } from "../common/api.js";
import { byId, capitalised, fill, h } from "../common/dom.js";
import { card } from "../felt/cards.js";

const [AT_FIRST, AT_A_TIME] = [5, 20];

/** @param {Api["Mistake"]} mistake */
function row({ id, game, hand, held, choice, best, chips, reason }) {
  const link = (/** @type {string} */ title, /** @type {string} */ href) =>
    h("a", { class: "button", href, "aria-label": `${title}: ${held}, round ${id}` }, title);
  return h(
    "li",
    {},
    h("span", { class: "cards" }, ...hand.map(card)),
    h(
      "p",
      {},
      h("b", {}, `${capitalised(choice)} cost ${chips} chips`),
      h("small", {}, `${capitalised(best)} was best`),
    ),
    h("p", { class: "help" }, reason),
    h(
      "div",
      { class: "row" },
      link("Replay", `/replay/${id}`),
      link("Practise", `/drills?game=${game}&round=${id}`),
    ),
  );
}

/** @param {Api["Stats"]} stats */
function introduction({ costliest, mistakes, decisions }) {
  if (!decisions) return "You have had no choice to make yet.";
  if (!mistakes) return "None. Every choice that you made was the best one.";
  const some =
    mistakes > costliest.length ? ` These are ${costliest.length} of ${number(mistakes)}.` : "";
  return `A choice is graded by what you knew then, never by how the round ended.${some}`;
}

/** @param {Api["Stats"]} stats */
function listMistakes(stats) {
  const list = byId("mistakes");
  const add = (/** @type {number} */ count) => {
    const rows = stats.costliest.slice(list.childElementCount).slice(0, count).map(row);
    list.append(...rows);
    byId("more").hidden = list.childElementCount === stats.costliest.length;
    return rows;
  };
  fill(byId("about-mistakes"), introduction(stats));
  byId("more").onclick = () => add(AT_A_TIME)[0].querySelector("a")?.focus();
  add(AT_FIRST);
}

const LONGEST_SUM_MS = 120_000;

/** @param {Api["Stats"]} stats */
function path({ path, mistakes }) {
  const of = (/** @type {keyof Api["Point"]} */ key) => path.map((point) => point[key]);
  const best = { title: "With best play", look: "line dotted", values: of("best_play") };
  return chart({
    title: "Chips won or lost, round by round",
    rounds: of("rounds"),
    say: gain,
    series: [
      { title: "95% of runs", look: "band", values: of("high"), lows: of("low") },
      ...(mistakes ? [best] : []),
      { title: "Expected", look: "line dashed", values: of("expected") },
      { title: "Your chips, up or down", look: "line", values: of("net") },
    ],
  });
}

/** @param {Api["Hands"]} hands */
function hands({ title, kinds }) {
  const most = Math.max(...kinds.flatMap(({ seen, expected }) => [seen, expected]));
  const rows = kinds.map(({ kind, seen, expected }) => [
    capitalised(kind),
    bar(seen, expected, most),
    number(seen),
    number(expected, expected < 1000 ? 1 : 0),
  ]);
  return table(title, ["Hand", unseen("Chart"), "Seen", "Expected"], rows);
}

/** @param {Api["Stats"]} stats */
function draw(stats) {
  fill(byId("headline"), stats.headline);
  byId(stats.rounds ? "stats" : "none").hidden = false;
  if (!stats.rounds) return;
  const total = { title: "Your result", chips: stats.net, words: "The three, added up." };
  const tiles = [...stats.parts, total].map(({ title, chips, words }) =>
    tile(title, signed(chips), words, tone(chips)),
  );
  fill(byId("parts"), ...tiles);
  fill(byId("unusual"), stats.how_unusual);
  fill(byId("path"), path(stats));
  fill(byId("hands"), ...stats.hands.map((each) => h("div", {}, hands(each))));
  listMistakes(stats);
}

/**
 * The server keeps what it has added up, so a history too long for one go is asked for again.
 * @returns {Promise<Api["Stats"]>}
 */
function load() {
  return api("/stats", undefined, LONGEST_SUM_MS).catch((error) => {
    if (error.field === "time") return load();
    throw error;
  });
}

export async function show() {
  const stats = await signIn()
    .then(load)
    .finally(() => fill(byId("headline")));
  draw(stats);
}
