// Solving a side bet's odds for a target edge.

import { elementsOf, sentencesIn } from "../charts/answers.js";
import { asker } from "../common/asking.js";
import { button, byId, capitalised, fill, h, redraw } from "../common/dom.js";
import { edge } from "../common/games.js";

/**
 * @param {string} game
 * @param {(pays: string[]) => void} use called with what each row is to pay
 */
export function solver(game, use) {
  const [form, answer] = [byId("target", HTMLFormElement), byId("solutions")];
  const solve = byId("solve", HTMLButtonElement);
  /** @type {object | null} the lab's question and the bet, while they can be read */
  let question = null;

  /** @param {Api["Solution"]} solution */
  function offer({ edge: wager, pays, changes }) {
    const [figure, whose] = edge(wager);
    const words = changes.length ? `${changes.join(". ")}.` : "As it is now.";
    return h(
      "li",
      {},
      h("p", {}, h("b", {}, figure), " ", h("small", {}, whose), h("br"), words),
      changes.length > 0 && button("Use", () => use(pays), { "aria-label": `Use: ${words}` }),
    );
  }

  const ask = asker(
    `/lab/${game}/design`,
    (/** @type {Api["Solutions"]} */ found) => {
      // The offers stand in for the answer's table, since each needs a button.
      const [headline, ...rest] = elementsOf(sentencesIn(found.answer));
      fill(answer, headline, h("ul", {}, ...found.solutions.map(offer)), ...rest);
    },
    (refusal) => fill(answer, h("p", { class: "error" }, refusal.message)),
  );

  function forget() {
    ask(null);
    fill(answer);
  }

  form.oninput = forget;
  form.onsubmit = (event) => {
    event.preventDefault();
    const given = new FormData(form);
    const target = { least: given.get("least"), most: given.get("most") };
    fill(answer, h("p", {}, "Searching…"));
    ask({ ...question, ...target, keep: given.getAll("keep") }, 0);
  };

  /**
   * Any change to the bet takes the last solutions away.
   * @param {object | null} about
   * @param {string[]} [rows] the names of those that pay whole odds
   */
  return (about, rows) => {
    question = about;
    solve.disabled = !about;
    forget();
    const pin = (/** @type {string} */ value) =>
      h(
        "label",
        { class: "check" },
        h("input", { type: "checkbox", name: "keep", value }),
        capitalised(value),
      );
    if (rows) redraw(byId("kept"), rows, () => rows.map(pin));
  };
}
