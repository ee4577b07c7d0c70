// One hand, picked or typed.

import { byId, fill, h, redraw } from "../common/dom.js";
import { card } from "../felt/cards.js";
import { asker } from "./asking.js";
import { betFields, Fields, typed, values } from "./fields.js";
import { findings } from "./findings.js";
import { pick } from "./picker.js";

/** @param {Api["LabGame"]} game */
export function handView(game) {
  const form = new Fields(byId("hand-form"), () => update());
  const partial = h("div");
  const ask = asker(`/lab/${game.name}/hand`, byId("hand-answer"), draw, (refusal) => {
    form.blame(refusal);
    if (refusal) fill(byId("hand-answer"), h("p", { class: "panel" }, refusal.message));
  });
  /** @type {Felt} */
  let felt;
  /** @type {Record<string, string[]>} */
  let cards = { hand: [], dealer: [] };
  /** @type {ReturnType<typeof slots>[]} */
  let hands = [];

  const fields = () => [
    { name: "hand", title: "Your cards", words: true, placeholder: example() },
    { name: "dealer", title: felt.later_title, words: true, placeholder: "Not seen yet" },
    { name: "seen", title: "Other cards seen", words: true, placeholder: "None" },
  ];
  const example = () => ["Qs", "6h", "4d"].slice(0, felt.hand_size).join(" ");
  const extra = { name: "extra", title: "Amount raised", placeholder: "The whole bet" };

  function update() {
    const bets = values(betFields(felt));
    ask({ rules: felt.changes, bets, ...values(fields()), extra: typed(extra) });
  }

  /**
   * @param {"hand" | "dealer"} name
   * @param {string} title
   * @param {number} count
   */
  function slots(name, title, count) {
    const row = h("span", { class: "cards" });
    const onclick = () => {
      const taken = game.suits_matter ? cards[name === "hand" ? "dealer" : "hand"] : null;
      pick(`${title}: pick ${count}`, count, taken, (text) => form.type(name, text));
    };
    const empty = () => h("span", { class: "slot", "aria-hidden": "true" }, "+");
    const show = () => {
      const faces = Array.from({ length: count }, (_, n) => cards[name][n]);
      redraw(row, faces, () => faces.map((face) => (face ? card(face) : empty())));
    };
    return { show, button: h("button", { type: "button", class: "hand", onclick }, title, row) };
  }

  /** @param {Api["HandAnswer"]} answer */
  function draw(answer) {
    cards = { hand: answer.hand, dealer: answer.dealer };
    for (const hand of hands) hand.show();
    partial.hidden = !answer.rulings.some((ruling) => ruling.partial);
    fill(byId("hand-answer"), ...findings(felt, answer));
  }

  return (/** @type {Felt} */ rules) => {
    felt = rules;
    hands = [
      slots("hand", "Your cards", felt.hand_size),
      slots("dealer", felt.later_title, felt.later_size),
    ];
    for (const hand of hands) hand.show();
    fill(byId("slots"), ...hands.map(({ button }) => button));
    fill(partial, form.make(extra)).hidden = !typed(extra);
    fill(
      byId("hand-form"),
      ...fields().map((field) => form.make(field)),
      h("div", { class: "pairs" }, ...betFields(felt).map((field) => form.make(field)), partial),
    );
    update();
  };
}
