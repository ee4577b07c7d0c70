// One question: its cards on the felt, and the taking of its answers. That is one tap for a
// decision, or a line for each of a dealer's calls.

import { button, byId, fill, h } from "../common/dom.js";
import { card, colourSuits } from "../felt/cards.js";

/**
 * @param {string} title
 * @param {Face[]} faces
 */
function hand(title, faces) {
  const cards = h("span", { class: "cards" }, ...faces.map(card));
  return h("div", { class: "hand" }, h("span", {}, title), cards);
}

/** @param {Api["DrillReply"]} asked */
export function layOut({ felt, mode, question }) {
  const { hand: held, dealer = [] } = question.case;
  const later = Array.from({ length: felt.later_size }, (_, n) => dealer[n] ?? null);
  const whose = felt.shared_hand ? "The cards" : mode === "dealing" ? "Player" : "Your hand";
  const again = question.again ? ", missed before" : "";
  colourSuits(felt);
  fill(byId("question"), `Question ${question.number}${again}`);
  fill(byId("cards"), hand(whose, held), dealer.length > 0 && hand(felt.later_title, later));
  fill(byId("situation"), question.situation);
}

/**
 * @param {Api["Step"][]} steps
 * @param {(answers: string[]) => void} give
 */
export function answerForm(steps, give) {
  const form = byId("answers");
  if (steps.length === 1) {
    const [{ prompt, options }] = steps;
    const choices = options.map((option) => button(option, () => give([option])));
    fill(form, h("div", { class: "row choices", role: "group", "aria-label": prompt }, ...choices));
    return;
  }
  const answers = steps.map(() => "");
  const lines = steps.map((step, place) =>
    line(step, place, (answer) => {
      answers[place] = answer;
    }),
  );
  fill(form, ...lines, h("button", { class: "primary large" }, "Check"));
  form.onsubmit = (event) => {
    event.preventDefault();
    give(answers);
  };
}

/**
 * Put a refusal under the step that it is about, if it is about one.
 * @param {{field: string | null, message: string}} refusal
 */
export function blame({ field, message }) {
  const error = field?.startsWith("answers.") && document.getElementById(field);
  if (!error) return false;
  fill(error, message).parentElement?.querySelector("button")?.focus();
  return true;
}

/**
 * @param {Api["Step"]} step
 * @param {number} place
 * @param {(answer: string) => void} changed
 */
function line({ prompt, options, takes_amount }, place, changed) {
  const error = h("p", { id: `answers.${place}`, class: "error", role: "alert" });
  const amount = h("input", {
    autocomplete: "off",
    placeholder: "Pays…",
    "aria-label": `${prompt} pays`,
    oninput: () => set(amount.value),
  });
  const buttons = options.map((option) =>
    button(option, () => set(option), { "aria-pressed": "false" }),
  );

  /** @param {string} answer */
  function set(answer) {
    for (const each of buttons) each.ariaPressed = String(each.textContent === answer);
    if (answer !== amount.value) amount.value = "";
    fill(error);
    changed(answer);
  }

  return h(
    "div",
    { class: "step", role: "group", "aria-label": prompt },
    h("span", {}, prompt),
    h("div", { class: "row" }, ...buttons, takes_amount && amount),
    error,
  );
}
