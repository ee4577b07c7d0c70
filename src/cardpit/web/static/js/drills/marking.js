// How an answer went, and how the drill is going.

import { number, table, tile, unseen } from "../charts/figures.js";
import { byId, fill, h } from "../common/dom.js";

/** @param {boolean} right */
const tone = (right) => (right ? "won" : "lost");

/** @param {Api["Mark"]} mark */
function call({ prompt, given, answer, right, reason }) {
  const mistaken = h("s", { class: "lost" }, unseen("not "), given, unseen(", but"));
  return h(
    "li",
    {},
    h("span", {}, prompt),
    h("span", {}, !right && mistaken, " ", h("b", { class: right && "won" }, answer)),
    !right && h("small", {}, reason),
  );
}

/** @param {Api["Marking"]} marking */
export function showMarking({ right, verdict, marks, lesson }) {
  const [{ reason }] = marks;
  const decision = marks.length === 1;
  const panel = h(
    "div",
    { class: `panel stack verdict ${right ? "right" : "wrong"}` },
    h("h3", { class: tone(right) }, verdict),
    h("p", {}, decision ? reason : lesson),
    decision ? !right && h("b", {}, lesson) : h("ul", {}, ...marks.map(call)),
  );
  fill(byId("marking"), panel);
}

/** @param {Api["Score"]} score */
export function showScore(score) {
  const { asked, right, recent, pace } = score;
  byId("progress").hidden = !asked;
  if (!asked) return;
  const percent = (/** @type {number} */ part, /** @type {number} */ whole) =>
    `${number((100 * part) / whole)}%`;
  const lately = `${recent.filter(Boolean).length} of the last ${recent.length} right`;
  const topics = Object.entries(score.topics)
    .sort(([, a], [, b]) => a.right / a.asked - b.right / b.asked)
    .map(([topic, each]) => [topic, number(each.asked), percent(each.right, each.asked)]);
  fill(
    byId("score"),
    h(
      "dl",
      { class: "tiles" },
      tile("Accuracy", percent(right, asked), `${number(right)} of ${number(asked)}`),
      tile("Pace", `${number(pace ?? 0, 1)} s`, "an answer, lately"),
      tile("In a row", number(score.streak), `your best is ${number(score.best_streak)}`),
      tile("To come back", number(score.learning), `${number(score.learnt)} learnt`),
    ),
    h(
      "p",
      { class: "recent", role: "img", "aria-label": lately },
      ...recent.map((each) => h("span", { class: tone(each) }, each ? "✓" : "×")),
    ),
    table("", ["Kind of question", "Asked", "Right"], topics),
  );
}
