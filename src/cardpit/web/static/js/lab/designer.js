// The side-bet designer. It edits the rule `side_bets` of one of the lab's tables, so the address,
// the board and every other view follow what is typed here.

import { elementsOf } from "../charts/answers.js";
import { messageOf, Refusal } from "../common/api.js";
import { asker } from "../common/asking.js";
import { button, byId, fill, h } from "../common/dom.js";
import { cautions, withRules } from "../common/games.js";
import { formThatOpened } from "../rules/form.js";
import { schedules } from "../rules/schedules.js";
import { sideBetsIn } from "../rules/side_bets.js";
import { draftForm } from "./draft_form.js";
import { draftsIn, named, newDraft, offered, readRows, ruleOf, rulesOfPaste } from "./drafts.js";
import { inputs, keep } from "./inputs.js";
import { question, renameBet } from "./question.js";
import { solver } from "./solver.js";

/** @typedef {import("./drafts.js").Draft} Draft */

/**
 * @param {Api["GameEntry"]} game
 * @param {import("../rules/controls.js").RuleSchema} schema
 * @param {() => import("../rules/form.js").RulesForm[]} tables the one to edit, and then the other
 * @param {(refusal: Refusal | null) => void} blame for the question's fields
 */
export function designerView(game, schema, tables, blame) {
  /** @type {Draft[]} */
  let drafts = [];
  /** @type {Draft} */
  let draft;
  /** @type {ReturnType<typeof draftForm>} */
  let form;
  /** The rule that the drafts stand for, and whether the server has yet to spell it its own way. */
  let [known, unread] = ["", false];
  /** @type {import("../rules/form.js").Outcome} */
  let outcome = {};
  /** @type {import("../rules/form.js").RulesForm} the table that the drafts are from */
  let table;
  /** @type {WeakMap<Draft, string>} the name under which the question has a bet's meter and amount */
  const askedAs = new WeakMap();
  let inSight = false;
  const sendBack = formThatOpened(game.name);

  /** The chosen bet as the server read it, and its name. */
  const read = () =>
    Object.entries(sideBetsIn(outcome.felt?.rules.side_bets))[offered(drafts).indexOf(draft)] ?? [];

  const ask = asker(
    `/lab/${game.name}/side-bet`,
    (/** @type {Api["SideBetOdds"]} */ odds) => {
      blame(null);
      form.show(read()[1], odds);
      fill(byId("bet-answer"), ...elementsOf(odds.answer));
    },
    (refusal) => {
      blame(refusal);
      withoutFigures("No figures", refusal.message);
    },
    [byId("bet-answer")],
  );
  const aim = solver(game.name, (pays) => {
    for (const [place, row] of named(draft.pays).entries()) row.pays = pays[place];
    choose(draft);
    changed();
    form.element.scrollIntoView({ block: "start" });
  });

  /** @type {typeof form.clear} */
  function withoutFigures(brief, message, path) {
    form.clear(brief, message, path);
    fill(byId("bet-answer"), h("p", { class: "help" }, message || "A bet needs at least one row."));
    byId("bet-answer").ariaBusy = "false";
  }

  /** @param {Refusal} refusal */
  function refuse({ message, field, part }) {
    const [rule, place, ...path] = part?.path ?? [];
    const own = part && rule === "side_bets" && offered(drafts)[Number(place)] === draft;
    if (own) withoutFigures("Mend the marked part", part.cause, path);
    else withoutFigures(field ? "A rule needs mending" : "No figures", message);
  }

  function price() {
    const { felt, refusal } = outcome;
    const [wager, bet] = read();
    const asked = felt && wager && inSight ? { ...question(felt), wager } : null;
    form.wait();
    ask(asked, 0);
    aim(asked, bet && Object.keys(bet.pays).filter((row) => /^(\d+|push)$/.test(bet.pays[row])));
    if (refusal) refuse(refusal);
    else if (felt && !wager) withoutFigures("Add a row to see its edge");
    const link = byId("bet-to-table", HTMLAnchorElement);
    if (felt) link.href = withRules("/open", felt, { game: game.name });
    byId("bet-take").toggleAttribute("disabled", !felt);
    link.toggleAttribute("inert", !felt);
    const other = inputs.get("table") === "other";
    byId("bet-of-other").hidden = !other;
    byId("bet-to-form").hidden = other || !sendBack;
    link.classList.toggle("primary", other || !sendBack);
  }

  function showList() {
    const tabs = drafts.map((each) =>
      button(each.title.trim() || each.name, () => pick(each), {
        "aria-pressed": String(each === draft),
      }),
    );
    fill(byId("drafts"), ...tabs, button("New bet", add, { class: "quiet" }));
    keep("designing", draft === drafts[0] ? null : draft.name);
  }

  function changed() {
    [known, unread] = [ruleOf(drafts), true];
    fill(byId("bet-removed"));
    showList();
    followName();
    table.edit("side_bets", known);
  }

  /** While a title is typed it may pass through another bet's name, whose meter must stay. */
  function followName() {
    const before = askedAs.get(draft) ?? draft.name;
    if (drafts.some((each) => each !== draft && each.name === draft.name)) return;
    const shared = Object.hasOwn(sideBetsIn(tables()[1].rules.side_bets), before);
    if (before !== draft.name) renameBet(before, draft.name, shared);
    askedAs.set(draft, draft.name);
  }

  /** @param {string} table whose rows go below those that are there */
  async function paste(table) {
    const into = draft;
    try {
      const { rows, notes } = await readRows(game.name, into, table);
      into.pays = [...named(into.pays), ...rows];
      choose(into);
      form.sayOfPaste(...cautions(notes));
      changed();
    } catch (error) {
      if (error instanceof Refusal && Object.keys(error.choices).length) {
        const rulesWith = (/** @type {string} */ pays) => rulesOfPaste(into, pays);
        form.sayOfPaste(schedules(game.name, "pasted", error.choices, rulesWith, paste));
      } else form.refusePaste(messageOf(error));
    }
  }

  /** @param {Draft} chosen */
  function choose(chosen) {
    draft = chosen;
    if (!askedAs.has(draft)) askedAs.set(draft, draft.name);
    form = draftForm(draft, schema, changed, paste);
    fill(byId("draft"), form.element);
    showList();
  }

  /** @param {Draft} chosen */
  function pick(chosen) {
    choose(chosen);
    price();
    /** @type {HTMLElement} */ (byId("drafts").children[drafts.indexOf(chosen)]).focus();
  }

  /** The bet that has no row yet, which is new if there is none. */
  function empty() {
    if (offered(drafts).length === drafts.length) drafts.push(newDraft(drafts));
    return drafts.find((each) => !offered(drafts).includes(each)) ?? drafts[0];
  }

  function add() {
    pick(empty());
    form.title.select();
  }

  byId("remove-bet").onclick = () => {
    const [before, gone] = [drafts, draft];
    drafts = drafts.filter((each) => each !== gone);
    choose(drafts[0] ?? empty());
    changed();
    const undo = button("Undo", () => {
      drafts = before;
      choose(gone);
      changed();
    });
    fill(byId("bet-removed"), h("p", {}, `Removed ${gone.title}.`), undo);
    undo.focus();
  };

  byId("bet-to-form").onclick = async () => {
    await sendBack?.(known);
    const gone = "That form is no longer open. Open a table with the bet instead.";
    fill(byId("form-gone"), gone);
  };

  return {
    /** @param {string} name of a bet; with none, the bet at fault or else a new one */
    open(name) {
      const wrong = offered(drafts)[Number(outcome.refusal?.part?.path[1])];
      choose(drafts.find((each) => each.name === name) ?? wrong ?? empty());
      price();
    },

    /**
     * Called whenever the question or the tab changes. Only another's change replaces the drafts.
     * @param {typeof outcome} now what became of the table's rules
     * @param {boolean} shown
     */
    follow(now, shown) {
      const [edited] = tables();
      const rule = String(edited.rules.side_bets ?? "none");
      const replaced = edited !== table || (rule !== known && !(unread && now.felt));
      [table, outcome, inSight] = [edited, now, shown];
      if (replaced) {
        const wanted = inputs.get("designing");
        [drafts, unread] = [draftsIn(rule), false];
        fill(byId("bet-removed"));
        const usual = wanted === "" ? empty() : (drafts[0] ?? empty());
        choose(drafts.find(({ name }) => name === wanted) ?? usual);
      }
      known = rule;
      unread &&= !now.felt;
      price();
    },
  };
}
