// One table's house rules, with its pay tables on top and each one's edge beside it.

import { byId, fill, h } from "../common/dom.js";
import { RulesForm } from "../common/rules-form.js";
import { inputs, keep } from "./address.js";
import { asker } from "./asking.js";
import { edge } from "./board.js";

/**
 * @param {HTMLElement} panel
 * @param {string} prefix what its rules' names start with in the address
 * @param {Api["GameEntry"] & Api["LabGame"]} game
 * @param {(odds: Api["TableOdds"] | null) => void} answered with null if the rules are refused
 */
export function tableForm(panel, prefix, game, answered) {
  const keys = Object.keys(game.presets[0].rules);
  const form = new RulesForm(game, () => {
    const { changes } = form;
    for (const key of keys) keep(prefix + key, key in changes ? String(changes[key]) : null);
    ask({ rules: changes });
  });
  const given = keys.filter((key) => inputs.has(prefix + key));
  form.rules = Object.fromEntries(given.map((key) => [key, inputs.get(prefix + key) ?? ""]));

  // Taken out of the form's own fields, these must still tell it when they are typed in.
  const oninput = () => form.fields.dispatchEvent(new Event("input"));
  const pays = h("div", { class: "stack pays", oninput });
  const edges = new Map(Object.values(game.pay_rules).map((wager) => [wager, h("b")]));
  for (const [key, wager] of Object.entries(game.pay_rules)) {
    const input = form.fields.querySelector(`[name="${key}"]`);
    const figure = edges.get(wager);
    if (figure && !figure.parentElement) input?.before(figure);
    pays.append(input?.parentElement ?? "");
  }
  const summary = h("summary", {}, "Presets and other house rules");
  const others = h("details", {}, summary, h("div", { class: "stack" }, form.preset, form.fields));
  panel.append(pays, others);

  const ask = asker(
    `/lab/${game.name}/odds`,
    pays,
    (/** @type {Api["TableOdds"]} */ odds) => {
      for (const [wager, figure] of edges) {
        const found = odds.wagers.find((each) => each.wager === wager);
        fill(figure, found && edge(found).join(" "));
      }
      answered(odds);
    },
    (refusal) => {
      fill(byId("problem"), !form.blame(refusal) && refusal?.message);
      if (others.querySelector('[aria-invalid="true"]')) others.open = true;
      if (refusal?.field) answered(null);
    },
  );
  ask({ rules: form.changes });
}
