// The costliest mistakes, each one click from its replay and from practice.

import { number } from "../charts/figures.js";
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
export function listMistakes(stats) {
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
