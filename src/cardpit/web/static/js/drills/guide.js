// What stands beside a drill: the other drills, this one's aim and rules, and how the game is played.

import { table } from "../charts/figures.js";
import { shown } from "../common/amounts.js";
import { api, messageOf, Refusal } from "../common/api.js";
import { byId, fill, h } from "../common/dom.js";
import { asQuery, cautions, rulesInWords, withRules } from "../common/games.js";
import { go } from "../common/router.js";
import { pricedForm } from "../rules/form.js";
import { sideBetsIn } from "../rules/side_bets.js";

/** @typedef {{tells: string, bets: Record<string, string>, meters: Record<string, string>}} Setting */

export const LONGEST_SUM_MS = 90_000;

/** @type {Record<Api["DrillReply"]["mode"], {title: string, aim: string}>} */
const DRILLS = {
  decisions: {
    title: "Decisions",
    aim: "Make the best choice. Most hands lie close to the line between the two, and those that you miss come back until you know them.",
  },
  glimpse: {
    title: "With a glimpse",
    aim: "A careless dealer has shown you one card, and that moves the line. Make the best choice with what you have seen.",
  },
  dealing: {
    title: "Dealing",
    aim: "You are the dealer. Call the round, and say what each spot wins on top of its stake. Most rounds are of the kinds that get paid wrongly.",
  },
};

/**
 * @param {Api["GameEntry"][]} games
 * @param {Api["DrillReply"]} asked
 * @param {Setting} setting
 */
export function introduce(games, { felt, mode, modes, question }, setting) {
  const links = modes.map((each) => {
    const kept = each === "dealing" ? {} : { ...setting, tells: "" };
    const href = addressOf(felt, { mode: each, ...kept });
    return h("a", { href, "aria-current": each === mode && "page" }, DRILLS[each].title);
  });
  fill(byId("modes"), ...links);
  fill(byId("aim"), `${DRILLS[mode].aim} No chips move.`);
  fill(byId("changes"), rulesInWords(felt));
  for (const game of games) if (game.name === felt.game) offerRules(game, felt, mode, setting);
  if (mode !== "dealing") offerSetting(felt, mode, setting, question.case.bets);
  fill(byId("learn-title"), `How to play ${felt.title}`);
  fill(
    byId("how"),
    h("ol", {}, ...felt.how_to_play.map((step) => h("li", {}, step))),
    ...felt.pay_tables.flatMap(({ title, rows, notes }) => [
      table("", [title, "Pays"], rows),
      notes.length > 0 && h("p", { class: "help" }, notes.join(" ")),
    ]),
  );
  byId("crib").hidden = mode === "dealing";
  byId("learn", HTMLDetailsElement).open = !question.score.asked;
  byId("beside").hidden = false;
}

/**
 * @param {Felt} felt
 * @param {Record<string, unknown>} drill
 */
function addressOf(felt, drill) {
  return withRules("/drills", felt, asQuery({ game: felt.game, ...drill }));
}

/**
 * The form for the bets, and for a glimpse that tells only a group of ranks. They are tried before
 * the page is left, so that a slip can be mended where it was typed.
 * @param {Felt} felt
 * @param {string} mode
 * @param {Setting} setting
 * @param {Record<string, string>} made the first question's bets
 */
function offerSetting(felt, mode, setting, made) {
  const [form, tells] = [byId("setting"), byId("tells", HTMLInputElement)];
  const own = sideBetsIn(felt.rules.side_bets);
  const spots = felt.spots.filter(
    ({ name, amount }) => amount === null || Object.hasOwn(own, name),
  );
  const amounts = spots.map(({ name }) => {
    const [value, placeholder] = [made[name] && shown(made[name]), "No bet"];
    return h("input", { name, value, placeholder, inputmode: "decimal", autocomplete: "off" });
  });
  const labels = spots.map(({ title }, n) => h("label", { class: "field" }, title, amounts[n]));
  fill(byId("bets"), ...labels);
  tells.value = setting.tells;
  [form.hidden, byId("groups").hidden] = [false, mode !== "glimpse"];
  form.onsubmit = async (event) => {
    event.preventDefault();
    const bets = Object.fromEntries(amounts.map(({ name, value }) => [name, value]));
    const drill = { ...setting, mode, bets, tells: tells.value };
    try {
      await api(`/drills/${felt.game}/question`, { ...drill, rules: felt.changes }, LONGEST_SUM_MS);
      go(addressOf(felt, drill));
    } catch (error) {
      tells.ariaInvalid = String(error instanceof Refusal && error.field === "tells");
      fill(byId("setting-error"), messageOf(error));
    }
  };
}

/**
 * The form for drilling under other house rules, and the notes on those in force.
 * @param {Api["GameEntry"]} game
 * @param {Felt} felt
 * @param {string} mode
 * @param {Setting} setting
 */
function offerRules(game, felt, mode, { tells, bets, meters }) {
  const start = byId("drill-these", HTMLButtonElement);
  const form = pricedForm(game, ({ felt: chosen, priced }) => {
    start.disabled = !chosen;
    if (!chosen) return;
    const own = sideBetsIn(chosen.rules.side_bets);
    const offered = Object.entries(bets).filter(([name]) =>
      chosen.spots.some((s) => s.name === name),
    );
    const running = Object.entries(meters).filter(([name]) => own[name]?.meter);
    const kept = { bets: Object.fromEntries(offered), meters: Object.fromEntries(running) };
    start.onclick = () => go(addressOf(chosen, { mode, tells, ...kept }));
    const inForce = rulesInWords(chosen) === rulesInWords(felt);
    if (priced && inForce) fill(byId("notes"), ...cautions(priced.notes));
  });
  form.rules = felt.changes;
  start.before(form.fields, form.preset);
}
