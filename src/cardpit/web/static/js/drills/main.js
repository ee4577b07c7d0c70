// The drills. The address names the game, the drill, any house rules, bets and meters, the groups
// by which a glimpsed card is known, and a round to start from.

import { here } from "../common/address.js";
import { api, Refusal, signIn } from "../common/api.js";
import { attempt } from "../common/attempts.js";
import { button, byId, fill, h } from "../common/dom.js";
import { objectInAddress, rulesInAddress, showGames } from "../common/games.js";
import { judgePresses } from "../common/presses.js";
import { introduce, LONGEST_SUM_MS } from "./guide.js";
import { showMarking, showScore } from "./marking.js";
import { answerForm, blame, layOut } from "./question.js";

/** @type {import("./guide.js").Setting} */
let setting;

/**
 * @param {string} game
 * @param {string} path
 * @param {object} body
 */
function post(game, path, body) {
  return api(`/drills/${encodeURIComponent(game)}/${path}`, body, LONGEST_SUM_MS);
}

/** @param {Api["DrillReply"]} asked */
function put(asked) {
  const { felt, mode, question } = asked;
  const drill = { rules: felt.changes, mode, ...setting };
  const start = performance.now();

  async function next() {
    put(await post(felt.game, "question", drill));
    byId("question").focus({ preventScroll: true });
    byId("drill").scrollIntoView({ block: "nearest" });
  }

  /** @param {string[]} answers */
  async function answer(answers) {
    const seconds = (performance.now() - start) / 1000;
    const { id, number } = question;
    const given = { ...drill, id, number, case: question.case, answers, seconds };
    /** @type {Api["Marking"]} */
    const marking = await post(felt.game, "answer", given);
    fill(
      byId("answers"),
      button("Next", () => attempt(next), { id: "next", class: "primary" }),
    );
    showMarking(marking);
    showScore(marking.score);
    byId("next").focus({ preventScroll: true });
    byId("marking").scrollIntoView({ block: "nearest" });
  }

  layOut(asked);
  fill(byId("rule"), asked.rule);
  answerForm(question.steps, (answers) => attempt(() => answer(answers), blame));
  fill(byId("marking"));
  showScore(question.score);
}

export async function show() {
  const query = here().searchParams;
  judgePresses();
  /** @type {[Api["GameEntry"][], unknown]} */
  const [games] = await Promise.all([api("/games"), signIn()]);
  const name = query.get("game") ?? games[games.length - 1].name;
  const address = (/** @type {string} */ game) => `/drills?game=${game}`;
  showGames(games, name, address);
  try {
    const wanted = { mode: query.get("mode") ?? "decisions", round: query.get("round") };
    const [bets, meters] = ["bets", "meters"].map((key) => objectInAddress(key));
    setting = { tells: query.get("tells") ?? "", bets, meters };
    /** @type {Api["DrillReply"]} */
    const asked = await post(name, "question", { ...wanted, ...setting, rules: rulesInAddress() });
    showGames(games, asked.felt.game, address);
    introduce(games, asked, setting);
    put(asked);
  } catch (error) {
    fill(byId("question"), h("a", { href: "/drills" }, "Start a standard drill"));
    const wrong = error instanceof Refusal && { mode: "drill", round: "round" }[error.field ?? ""];
    const unreadable = wrong && error.message.startsWith("body.");
    throw unreadable ? new Refusal(`There is no such ${wrong}.`, error.status) : error;
  }
}
