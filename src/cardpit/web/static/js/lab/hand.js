// One hand, picked or typed: the advice, and what each choice pays.

import { besides, elementsOf } from "../charts/answers.js";
import { asker } from "../common/asking.js";
import { byId, fill, h, redraw } from "../common/dom.js";
import { cautions } from "../common/games.js";
import { card } from "../felt/cards.js";
import { Fields, typed, values } from "./inputs.js";
import { pick } from "./picker.js";
import { assumptionFields, betFields, question } from "./question.js";

const AMONG = {
  name: "among",
  title: "A dealer's card is one of",
  words: true,
  placeholder: "Ranks, like JQK",
};
const EXTRA = { name: "extra", title: "Amount raised", placeholder: "The whole bet" };

/** @param {Api["LabGame"]} game */
export function handView(game) {
  const form = new Fields(byId("hand-form"), () => update());
  const partial = h("div");
  const seen = h("p", { id: "seen-read", class: "read" });
  const ask = asker(`/lab/${game.name}/hand`, draw, refuse, [byId("hand-answer"), seen]);
  /** @type {Felt} */
  let felt;
  /** @type {Record<string, {text: string, cards: string[]}>} what was last read, and from what */
  const read = {};
  const cardsIn = (/** @type {"hand" | "dealer"} */ name) =>
    read[name]?.text === typed({ name }) ? read[name].cards : [];
  /** @type {ReturnType<typeof slots>[]} */
  let hands = [];

  const fields = () => [
    { name: "hand", title: "Your cards", words: true, placeholder: example() },
    { name: "dealer", title: felt.later_title, words: true, placeholder: "Not seen yet" },
    ...(felt.later_size > 1 ? [AMONG] : []),
    ...assumptionFields(felt).filter(({ name }) => name === "seen"),
  ];
  const example = () => ["Qs", "6h", "4d"].slice(0, felt.hand_size).join(" ");

  function update() {
    ask({ ...question(felt), ...values([...fields(), EXTRA]) });
  }

  /**
   * @param {"hand" | "dealer"} name
   * @param {string} title
   * @param {number} count
   */
  function slots(name, title, count) {
    const row = h("span", { class: "cards" });
    const onclick = () => {
      const taken = game.suits_matter ? cardsIn(name === "hand" ? "dealer" : "hand") : null;
      pick(title, count, cardsIn(name), taken, (text) => form.type(name, text));
    };
    const empty = () => h("span", { class: "slot", "aria-hidden": "true" }, "+");
    const show = () => {
      const faces = Array.from({ length: count }, (_, n) => cardsIn(name)[n]);
      redraw(row, faces, () => faces.map((face) => (face ? card(face) : empty())));
    };
    return { show, button: h("button", { type: "button", class: "hand", onclick }, title, row) };
  }

  /** @param {Api["HandAnswer"]} answer */
  function draw(answer) {
    read.hand = { text: typed({ name: "hand" }), cards: answer.hand };
    read.dealer = { text: typed({ name: "dealer" }), cards: answer.dealer };
    form.blame(null);
    fill(seen, answer.seen);
    for (const hand of hands) hand.show();
    partial.hidden = !typed(EXTRA) && !answer.rulings.some((ruling) => ruling.partial);
    fill(byId("hand-answer"), ...findings(felt, answer));
  }

  /** @param {import("../common/api.js").Refusal} refusal */
  function refuse(refusal) {
    form.blame(refusal);
    fill(seen);
    for (const hand of hands) hand.show();
    fill(byId("hand-answer"), h("p", { class: "panel" }, refusal.message));
  }

  return (/** @type {Felt} */ rules) => {
    felt = rules;
    hands = [
      slots("hand", "Your cards", felt.hand_size),
      slots("dealer", felt.later_title, felt.later_size),
    ];
    for (const hand of hands) hand.show();
    fill(byId("slots"), ...hands.map(({ button }) => button));
    fill(partial, form.make(EXTRA)).hidden = !typed(EXTRA);
    fill(
      byId("hand-form"),
      ...fields().map((field) => form.make(field)),
      seen,
      h("div", { class: "pairs" }, ...betFields(felt).map((field) => form.make(field)), partial),
    );
    update();
  };
}

/**
 * @param {Felt} felt
 * @param {Api["HandAnswer"]} answer
 */
function findings(felt, { answer, rulings, face_up, lacks_glimpse }) {
  const panel = (/** @type {import("../common/dom.js").Child[]} */ ...parts) =>
    h("div", { class: "panel stack" }, ...parts);
  const rest = felt.later_size > 1 ? "all the dealer's cards" : `the ${felt.later_title}`;
  const next = `To settle a disputed hand, add ${rest.toLowerCase()}.`;
  const needed = `your ${felt.hand_size} cards${face_up ? " and the dealer's face-up card" : ""}`;
  if (!answer.length) return [panel(h("p", {}, `Pick ${needed} for advice. ${next}`))];

  const card = rulings.length
    ? `leave only ${face_up ? "the face-up card and " : ""}that card under “${felt.later_title}”`
    : `add it under “${felt.later_title}”`;
  const unraised = typed(EXTRA).trim() && !rulings.some(({ partial }) => partial);
  const notes = [
    lacks_glimpse &&
      `This advice is for no glimpse, until you say what you saw. If you saw a card, ${card}. If you know only its group, type that group under “${AMONG.title}”.`,
    unraised && "The amount raised is left out. It is only for settling a partial raise.",
  ];
  const paid = rulings.map(({ choice, answer: own }, place) =>
    panel(
      h("h3", {}, choice ? `If the player chose to ${choice}` : "What it pays"),
      ...elementsOf(besides(own, [...answer, ...rulings.slice(0, place).flatMap((r) => r.answer)])),
    ),
  );
  const [headline, ...reasons] = elementsOf(answer);
  return [
    ...paid,
    panel(
      rulings.length > 0 && h("h3", {}, "Before the cards were out"),
      headline,
      ...cautions(notes.flatMap((note) => note || [])),
      ...reasons,
      face_up > 0 && h("small", {}, "The dealer's first card is taken as the face-up one."),
      !rulings.length && h("small", {}, next),
    ),
  ];
}
