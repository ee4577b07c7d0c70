// Opening a table under any house rules. With ?table=ID it changes the rules of that table.

import { here } from "./common/address.js";
import { api, messageOf, randomHex, signIn } from "./common/api.js";
import { byId, fill, h } from "./common/dom.js";
import { acknowledge, cautions, edge, rulesInAddress, rulesInWords } from "./common/games.js";
import { go } from "./common/router.js";
import { remember, settings } from "./common/settings.js";
import { pricedForm } from "./rules/form.js";

const plan = () => byId("plan", HTMLFormElement);
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (plan().elements.namedItem(name));

/** A form for each game, so that a look at another game loses nothing. */
const forms = new Map();
/** @type {import("./rules/form.js").RulesForm} */
let chosen;

/** @param {unknown} error */
function explain(error) {
  fill(byId("problem"), messageOf(error));
}

/** @param {{felt?: Felt, refusal?: import("./common/api.js").Refusal, priced?: Api["Priced"]}} outcome */
function summarise({ felt, refusal, priced }) {
  byId("summary").ariaBusy = String(!priced && !refusal);
  if (refusal || felt?.house_rules.length) byId("every-rule", HTMLDetailsElement).open = true;
  if (!priced && !refusal) return;
  const edges = (priced?.edges ?? []).map((wager) => {
    const [figure, whose] = edge(wager);
    const parts = [h("span", {}, wager.title), " ", h("b", {}, figure), " ", h("small", {}, whose)];
    return h("li", {}, ...parts);
  });
  fill(byId("edges"), ...edges);
  fill(byId("in-words"), felt ? rulesInWords(felt) : refusal?.message);
  byId("in-words").className = refusal ? "error" : "help";
  fill(byId("notes"), ...cautions(priced?.notes ?? []));
}

/**
 * @param {Api["GameEntry"]} game
 * @param {Rules} [start]
 */
function choose(game, start) {
  field("game").value = game.name;
  if (!forms.has(game)) {
    const rules = pricedForm(game, (outcome) => rules === chosen && summarise(outcome));
    forms.set(game, rules);
  }
  chosen = forms.get(game);
  chosen.rules = start ?? chosen.rules;
  fill(byId("preset"), chosen.preset);
  fill(byId("rules"), chosen.fields);
}

/** @param {TableView | null} table */
async function submit(table) {
  const [game, kind] = [field("game").value, field("kind").value];
  if (table) {
    const reply = await api(`/tables/${table.id}/moves`, {
      id: randomHex(),
      move: { type: "configure", rules: chosen.rules },
    });
    await acknowledge(reply.table);
    return `/table/${table.id}${here().searchParams.has("tv") ? "?tv" : ""}`;
  }
  if (kind === "alone") {
    await acknowledge(await api("/own-table", { game, rules: chosen.rules }));
    return `/play/${game}`;
  }
  const night = {
    stack: field("stack").value,
    rebuys: field("rebuys").checked,
    rounds: field("rounds").valueAsNumber || null,
  };
  const name = field("name").value;
  remember({ name });
  const { id } = await api("/tables", {
    game,
    rules: chosen.rules,
    clock: Number(field("clock").value),
    night: kind === "night" ? night : null,
    sit: field("watch").checked ? null : { name },
  });
  return `/table/${id}${field("watch").checked ? "?tv" : "#invite"}`;
}

/** @param {TableView | null} table */
function showFields(table) {
  const kind = table ? "change" : field("kind").value;
  for (const part of plan().querySelectorAll("fieldset")) {
    part.hidden = part.disabled = !(part.dataset.for?.split(" ").includes(kind) ?? true);
  }
  field("name").disabled = field("watch").checked;
}

export async function show() {
  const query = here().searchParams;
  forms.clear();
  await signIn();
  /** @type {[Api["GameEntry"][], TableView | null]} */
  const [games, table] = await Promise.all([
    api("/games"),
    query.has("table") ? api(`/tables/${encodeURIComponent(query.get("table") ?? "")}`) : null,
  ]);
  const options = games.map((game) => {
    const onchange = () => choose(game);
    return h(
      "label",
      { class: "option" },
      h("input", { type: "radio", name: "game", value: game.name, onchange }),
      h("b", {}, game.title),
    );
  });
  fill(byId("games"), ...options);
  field("name").value ||= settings.name;
  if (table) for (const id of ["heading", "submit"]) fill(byId(id), "Change the house rules");
  plan().onchange = () => showFields(table);
  // A phone's Go key, pressed after one row of a pay table, must not open the table.
  byId("rules").onkeydown = (event) =>
    !(event.key === "Enter" && event.target instanceof HTMLInputElement);
  plan().onsubmit = async () => {
    byId("submit", HTMLButtonElement).disabled = true;
    fill(byId("problem"));
    await submit(table).then(go, explain);
    byId("submit", HTMLButtonElement).disabled = false;
  };
  byId("submit", HTMLButtonElement).disabled = false;
  showFields(table);
  const wanted = table?.felt.game ?? query.get("game");
  const game = games.find(({ name }) => name === wanted) ?? games[games.length - 1];
  if (wanted && wanted !== game.name) {
    const note = `The link's game, “${wanted}”, is not in this list. Choose one.`;
    byId("heading").after(h("p", { class: "caution" }, note));
  }
  byId("pending").hidden = !table?.next_felt;
  byId("every-rule", HTMLDetailsElement).open = Boolean(table);
  choose(game, (table?.next_felt ?? table?.felt)?.changes);
  if (query.has("rules")) choose(game, rulesInAddress());
}
