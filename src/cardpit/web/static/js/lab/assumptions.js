// The form for what the question has besides its rules. It moves to whichever tab needs it.

import { h, redraw } from "../common/dom.js";
import { Fields, inputs } from "./inputs.js";
import { assumptionFields, betFields, GLIMPSE, meterFields } from "./question.js";

/** @typedef {import("./inputs.js").Field} Field */

/**
 * The fields that move these rules' edges most stand in view. The others are folded away.
 * @param {Felt[]} felts
 */
function arranged(felts) {
  const every = (/** @type {(felt: Felt) => Field[]} */ of) => [
    ...new Map(felts.flatMap((felt) => of(felt).map((field) => [field.name, field]))).values(),
  ];
  const capped = felts.some(({ rules }) => rules.max_payout !== "none");
  const bets = every(betFields).map((bet) =>
    bet.stake ? bet : { ...bet, title: `Bet on ${bet.title}` },
  );
  const assumed = every(assumptionFields);
  const glimpse = assumed.filter(({ name }) => GLIMPSE.includes(name));
  const players = assumed.filter(({ name }) => name === "players");
  const inView = [...every(meterFields), ...players, ...(capped ? bets : [])];
  const rest = [...bets, ...assumed].filter((field) => ![...inView, ...glimpse].includes(field));
  return { inView, glimpse, rest, capped };
}

/** @param {() => void} changed */
export function assumptionsForm(changed) {
  const element = h("form", { id: "assumed", class: "pairs" });
  const form = new Fields(element, changed);

  /**
   * @param {string} summary
   * @param {Field[]} fields
   * @param {string} help
   */
  const folded = (summary, fields, help) =>
    fields.length > 0 &&
    h(
      "details",
      { open: fields.some(({ name, key = name }) => inputs.get(key)) },
      h("summary", {}, summary),
      h("div", { class: "pairs" }, ...fields.map((field) => form.make(field))),
      help && h("p", { class: "help" }, help),
    );

  return {
    element,
    blame: form.blame.bind(form),
    /**
     * @param {Felt[]} felts the last that could be read, of each table
     * @param {string} tab other tabs have fields for the same inputs, so a change of tab redraws
     */
    show(felts, tab) {
      const { inView, glimpse, rest, capped } = arranged(felts);
      const groups = "A slash divides groups of ranks, and the ranks left out make one more.";
      redraw(element, [inView, rest, tab], () => [
        ...inView.map((field) => form.make(field)),
        folded(`Your ${capped ? "" : "bets, "}strategy and cards seen`, rest, ""),
        folded("If you glimpse a dealer's card", glimpse, groups),
      ]);
    },
  };
}
