// What the lab has to say about one hand: the advice, and what each choice pays.

import { gain, table } from "../charts/figures.js";
import { shown, signed, tone } from "../common/amounts.js";
import { capitalised, h } from "../common/dom.js";

/**
 * @param {Felt} felt
 * @param {Api["HandAnswer"]} answer
 */
export function findings(felt, { advice, rulings, held, shown: later, suits_assumed }) {
  const panel = (/** @type {import("../common/dom.js").Child[]} */ ...parts) =>
    h("div", { class: "panel stack" }, ...parts);
  const rest = felt.later_size > 1 ? "all the dealer's cards" : `the ${felt.later_title}`;
  const next = `To settle a disputed hand, add ${rest.toLowerCase()}.`;
  if (!advice) return [panel(h("p", {}, `Pick your ${felt.hand_size} cards for advice. ${next}`))];

  const values = advice.values.map(({ choice, chips }) => [capitalised(choice), gain(chips, 3)]);
  const verdict = advice.best ? `${capitalised(advice.best)} is best` : "Nothing to choose";
  return [
    rulings.length > 0 &&
      panel(
        h("h3", {}, "What it pays"),
        h("p", {}, `Player: ${held}. ${felt.later_title}: ${later}.`),
        ...rulings.map(ruling),
      ),
    panel(
      h("h3", {}, rulings.length ? `Before the cards were out: ${verdict.toLowerCase()}` : verdict),
      h("p", {}, advice.reason),
      values.length > 0 && table("", ["Choice", "Average result, in chips"], values),
      suits_assumed && h("small", {}, "Cards without suits are taken as different suits."),
      !rulings.length && h("small", {}, next),
    ),
  ];
}

/** @param {Api["Ruling"]} ruling */
function ruling({ choice, lines, net }) {
  const result = (/** @type {string} */ chips) => h("b", { class: tone(chips) }, signed(chips));
  const rows = lines.map(({ title, stake, net, reason }, n) => [
    h(
      "span",
      {},
      Number(stake) ? `${title} of ${shown(stake)}` : title,
      reason !== lines[n + 1]?.reason && h("div", { class: "help" }, reason),
    ),
    result(net),
  ]);
  const caption = choice ? `If the player chose to ${choice}` : "";
  return table(caption, ["Wager", "Net"], [...rows, [h("b", {}, "In all"), result(net)]]);
}
