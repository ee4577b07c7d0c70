// Planning an evening: exactly for the same bets each round, and simulated for a staking system.

import { besides, elementsOf, sentencesIn, tablesIn } from "../charts/answers.js";
import { bar, number } from "../charts/figures.js";
import { chart } from "../charts/paths.js";
import { api, messageOf } from "../common/api.js";
import { asker } from "../common/asking.js";
import { byId, fill, h } from "../common/dom.js";
import { STANDALONE } from "../common/transport.js";
import { Fields, inputs, keep, typed, values } from "./inputs.js";
import { betFields, question, STAY } from "./question.js";

const PLAN = STAY.slice(0, 2);
const DETAIL = [...STAY.slice(2), { name: "goal", title: "Leave at", placeholder: "No goal" }];
const PROGRESSION = {
  name: "staking",
  key: "system",
  title: "Progression",
  words: true,
  placeholder: "Like 1-3-2-6",
  help: "Each figure is a multiple of your bet. A win moves one step on, unless you add “on losses”.",
};
const OWN = ""; // the menu's value for a progression, which no system has as its name

/** @param {Api["LabGame"]} game */
export function eveningView({ name }) {
  const form = new Fields(byId("evening-form"), update);
  const system = byId("system", HTMLSelectElement);
  const own = new Fields(byId("progression"), simulate);
  /** @type {Felt} */
  let felt;
  /** @type {Api["StakingSystem"][]} */
  let systems = [];
  /** @type {Api["Evening"]} */
  let flat;

  const plan = () => ({ ...question(felt), ...values([...PLAN, ...DETAIL]) });
  /** @param {string} why */
  function clearFan(why) {
    fill(byId("staking-words"), why);
    fill(byId("fan"));
  }
  const askFan = asker(
    `/lab/${name}/staking`,
    (/** @type {Api["StakedEvening"]} */ staked) => {
      own.blame(null);
      showFan(staked, flat);
    },
    ({ field, message }) => {
      const mine =
        system.value === OWN && (field === PROGRESSION.name || field === PROGRESSION.key);
      own.blame(mine ? { field: PROGRESSION.name, message } : null);
      clearFan(mine ? "Mend the progression first." : message);
    },
    [byId("staking-answer")],
  );
  const ask = asker(
    `/lab/${name}/visit`,
    (/** @type {Api["Evening"]} */ evening) => {
      form.blame(null);
      flat = evening;
      showEndings(evening);
      simulate();
    },
    (refusal) => {
      form.blame(refusal);
      const why = refusal.field ? "Mend the plan first." : refusal.message;
      fill(byId("evening-words"), why);
      fill(byId("endings"));
      clearFan(why);
      byId("staking-answer").ariaBusy = "false";
    },
    [byId("evening-answer")],
  );

  function update() {
    askFan(null);
    ask(plan());
  }

  async function simulate() {
    if (STANDALONE) return; // the simulator needs Numba, which no browser has
    try {
      if (!systems.length) {
        systems = await api("/lab/systems", undefined, new AbortController().signal);
        offerSystems();
      }
    } catch (error) {
      clearFan(messageOf(error));
      byId("staking-answer").ariaBusy = "false";
      return;
    }
    const chosen = systems.find(({ name }) => name === system.value);
    byId("progression").hidden = Boolean(chosen);
    const wanted = chosen?.name ?? typed(PROGRESSION).trim();
    if (wanted) return askFan({ ...plan(), system: wanted });
    askFan(null);
    own.blame(null);
    clearFan("Type a progression to try it.");
    byId("staking-answer").ariaBusy = "false";
  }

  /** What the menu lacks goes in the progression's field, for the server to read or refuse. */
  function offerSystems() {
    const options = systems.map(({ name, title }) => h("option", { value: name }, title));
    fill(system, ...options, h("option", { value: OWN }, "Your own progression"));
    const wanted = inputs.get("system")?.trim().toLowerCase() || systems[0].name;
    system.value = systems.some(({ name }) => name === wanted) ? wanted : OWN;
    fill(byId("progression"), own.make(PROGRESSION));
  }

  system.onchange = () => {
    if (system.value === OWN) return own.type(PROGRESSION.key, "1-3-2-6");
    keep("system", system.selectedIndex ? system.value : null);
    simulate();
  };

  return (/** @type {Felt} */ rules) => {
    felt = rules;
    const fields = [...PLAN, ...betFields(felt), ...DETAIL].map((field) => form.make(field));
    fill(byId("evening-form"), ...fields, form.problem);
    update();
  };
}

/** @param {Api["Evening"]} evening */
function showEndings({ answer: [headline, ...rest], bankroll, percentiles }) {
  const [endings] = tablesIn(rest).slice(-1);
  const most = Math.max(...[bankroll, ...percentiles].map(Number));
  const bars = percentiles.map((ending) => bar(Number(ending), Number(bankroll), most));
  const charted = {
    ...endings,
    headings: [endings.headings[0], "", endings.headings[1]],
    rows: endings.rows.map(([label, figure], n) => [label, bars[n], figure]),
    figures: [false, true, true],
    note: "The gold mark is what you came with.",
  };
  fill(byId("evening-words"), ...elementsOf([headline]));
  fill(byId("endings"), ...elementsOf(rest.map((block) => (block === endings ? charted : block))));
}

/**
 * @param {Api["StakedEvening"]} staked
 * @param {Api["Evening"]} flat the exact figures with the same bets each round
 */
function showFan({ answer, mean, mean_margin, rounds, fan }, flat) {
  const gap =
    Math.abs(mean - flat.mean) <= mean_margin
      ? "which is within that margin: the gap may be luck alone"
      : "at the same edge on every chip staked";
  const compared =
    `The average ending is ${number(mean, 1)} ± ${number(mean_margin, 1)} chips. ` +
    `Flat bets end with ${number(flat.mean, 1)} by exact count, ${gap}.`;
  const own = besides(answer, flat.answer);
  fill(byId("staking-words"), ...elementsOf(sentencesIn(own)), h("p", {}, compared));
  const paths = chart({
    title: "The bankroll over the evening, in chips",
    rounds,
    say: number,
    series: [
      { title: "9 evenings in 10", look: "band", values: fan[95], lows: fan[5] },
      { title: "Half of them", look: "band inner", values: fan[75], lows: fan[25] },
      { title: "Start", look: "line dotted", values: rounds.map(() => Number(flat.bankroll)) },
      { title: "Middling bankroll", look: "line", values: fan[50] },
    ],
  });
  const figures = h("summary", {}, "The simulation's figures");
  fill(byId("fan"), paths, h("details", {}, figures, ...elementsOf(tablesIn(own))));
}
