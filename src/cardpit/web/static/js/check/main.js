// Check a table: the lab's first screen. A phone shows the question and then the answer, and a wide
// window shows both. The address holds the rules, the bets and the evening.

import { here, rewrite } from "../common/address.js";
import { api } from "../common/api.js";
import { asker } from "../common/asking.js";
import { byId, redraw } from "../common/dom.js";
import { rulesInAddress, showGames } from "../common/games.js";
import { go } from "../common/router.js";
import { listen } from "../common/screen.js";
import { Fields, inputs, keep, keepAcrossGames, readInputs, values, write } from "../lab/inputs.js";
import { betFields, meterFields, question, STAY } from "../lab/question.js";
import { share } from "../lab/sharing.js";
import { RulesForm } from "../rules/form.js";
import { awaitAnswer, clearAnswer, showAnswer } from "./answer.js";
import { commonTables, offeredSideBets } from "./tables.js";

/** @type {Record<string, string>} */
const PLAINER_TITLES = { bankroll: "Chips you bring", hours: "Hours you play" };
const METER_HELP = "The jackpot on the table's display.";

/**
 * @param {Api["GameEntry"]} game
 * @param {Api["CommonTables"]} common
 * @param {(outcome: import("../rules/form.js").Outcome) => void} changed
 */
function rulesForm(game, { tables, about, left_out }, changed) {
  /** @type {RulesForm} */
  const form = new RulesForm(game, changed, (key, schema, set) => {
    if (left_out.includes(key)) return null;
    if (schema.cards) {
      return offeredSideBets(game.presets, about, (value, part = "") =>
        form.edit(key + part, value),
      );
    }
    return tables[key] && commonTables(schema, tables[key], about[key], set);
  });
  form.fields.querySelector(":scope > details > summary")?.after(form.preset);
  byId("on-the-table").append(form.fields);
  byId("verdict").before(form.doubts);
  return form;
}

/**
 * Most casinos' table is not the standard one, and it is the better guess.
 * @param {Api["GameEntry"]} game
 * @param {Api["CommonTables"]} common
 */
function usualRules({ presets: [standard] }, { tables }) {
  const offered = Object.entries(tables).filter(([rule]) => standard.rules[rule] !== "none");
  return Object.fromEntries(offered.map(([rule, [usual]]) => [rule, usual.value]));
}

/**
 * @param {Api["GameEntry"]} game
 * @param {Api["CommonTables"]} common
 */
function open(game, common) {
  /** @type {Felt | undefined} unless the rules are unread or refused */
  let felt;
  const fields = new Fields(byId("stakes"), update);
  const ask = asker(
    `/lab/${game.name}/check`,
    (/** @type {Api["Checked"]} */ checked) => {
      fields.blame(null);
      write();
      if (felt) showAnswer(checked, felt, question(felt).meters);
    },
    (refusal) => {
      fields.blame(refusal);
      clearAnswer(refusal.message);
    },
    [byId("verdict"), byId("findings")],
  );

  function update() {
    if (!felt) return;
    const { rules, meters, bets } = question(felt);
    awaitAnswer();
    ask({ rules, meters, bets, ...values(STAY) });
  }

  /** @param {Felt} felt */
  function showFields(felt) {
    const all = [
      ...betFields(felt),
      ...meterFields(felt).map((field) => ({ ...field, help: METER_HELP })),
      ...STAY.map((field) => ({ ...field, title: PLAINER_TITLES[field.name] ?? field.title })),
    ];
    redraw(byId("stakes"), all, () => [...all.map((field) => fields.make(field)), fields.problem]);
  }

  const given = inputs.has("rules");
  /** @type {RulesForm} */
  const form = rulesForm(game, common, (outcome) => {
    felt = outcome.felt;
    keep("rules", JSON.stringify(form.rules));
    awaitAnswer();
    ask(null);
    if (outcome.refusal) clearAnswer(outcome.refusal.message);
    if (!felt) return;
    form.price([]); // it prints what the server noted as it read the rules
    showFields(felt);
    update();
  });
  form.rules = usualRules(game, common); // these stay if the link's are damaged
  if (given) form.rules = rulesInAddress();
}

function showStep() {
  byId("check").dataset.step = location.hash === "#answer" ? "answer" : "question";
}

function changeStep() {
  write(); // going back returns to a step, and never to older inputs
  showStep();
  scrollTo(0, 0);
  byId(location.hash === "#answer" ? "answering" : "asking").focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function stayToMend(event) {
  const wrong = byId("asking").querySelector('[aria-invalid="true"]');
  if (!(wrong instanceof HTMLElement)) return write();
  event.preventDefault();
  wrong.focus();
}

/** @param {string} named With no game named, it opens on the last, as other screens do. */
export async function show(named) {
  readInputs();
  showStep();
  /** @type {Api["GameEntry"][]} */
  const games = await api("/games");
  const name = named || games[games.length - 1].name;
  const { pathname, search, hash } = here();
  if (pathname === "/lab" && search + hash)
    return go(`/lab/${name}${search}${hash}`, { replace: true });
  const address = (/** @type {string} */ game) => `/check/${game}`;
  showGames(games, name, address);
  /** @type {Api["CommonTables"]} */
  const common = await api(`/lab/${name}/common`);
  showGames(games, common.game, address);
  rewrite(address(common.game) + search + location.hash);
  keepAcrossGames(address(common.game), byId("games").querySelectorAll("a"));
  listen(window, "hashchange", changeStep);
  byId("to-answer").onclick = stayToMend;
  byId("share").onclick = () => share(byId("shared"));
  for (const game of games) if (game.name === common.game) open(game, common);
}
