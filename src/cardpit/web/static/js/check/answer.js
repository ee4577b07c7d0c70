// The answer about a table, and the ways on from it.

import { elementsOf, sectionsOf } from "../charts/answers.js";
import { byId, fill, h } from "../common/dom.js";
import { asQuery, withRules } from "../common/games.js";
import { inputs } from "../lab/inputs.js";

const LINKS = ["further", "next"];

/** Until the new answer comes, the links are for the last one. */
export function awaitAnswer() {
  for (const id of LINKS) byId(id).inert = true;
  fill(byId("shared"));
}

/** @param {string} why there is none */
export function clearAnswer(why) {
  fill(byId("verdict"), h("p", { class: "caution" }, why)).ariaBusy = "false";
  fill(byId("findings"));
  for (const id of LINKS) byId(id).hidden = true;
}

/**
 * @param {Api["Checked"]} checked
 * @param {Felt} felt
 * @param {Record<string, string>} meters
 */
export function showAnswer({ answer, bets }, felt, meters) {
  const [verdict, ...sections] = sectionsOf(answer).map(elementsOf);
  fill(byId("verdict"), h("div", { class: "baize stack" }, ...verdict));
  fill(
    byId("findings"),
    ...sections.map((each) => h("section", { class: "panel stack" }, ...each)),
  );
  // The style sheet colours a verdict by its word.
  for (const cell of byId("findings").querySelectorAll("td")) cell.dataset.says = cell.textContent;
  fill(byId("how-to-play"), ...felt.how_to_play.map((step) => h("li", {}, step)));

  // The lab keeps the bets and the evening under the same names as this screen does.
  const { rules: _, ...typed } = Object.fromEntries(inputs);
  const { game, changes } = felt;
  const lab = withRules(`/lab/${game}`, felt, typed);
  const addresses = {
    "to-lab": lab,
    "to-card": `${lab}#card`,
    "to-drill": withRules("/drills", felt, asQuery({ game, bets, meters })),
    // The rules go even if they are standard, since the player's own table may have others.
    "to-practice": withRules(`/play/${game}`, felt, {
      rules: JSON.stringify(changes),
      ...asQuery({ bets }),
    }),
  };
  for (const [id, address] of Object.entries(addresses)) byId(id, HTMLAnchorElement).href = address;
  for (const id of LINKS) byId(id).hidden = byId(id).inert = false;
}
