// One side bet on a felt of its own: its title, cards, rows, stake, meter and envy.

import { capitalised, fill, h } from "../common/dom.js";
import { edge } from "../common/games.js";
import { switchFor, VERBATIM } from "../rules/controls.js";
import { terms } from "../rules/side_bets.js";
import { DraftRows, rowFigures } from "./draft_rows.js";
import { nameFor } from "./drafts.js";

const ROWS_HELP =
  "The first row that fits is paid. A row pays odds (40, 3:2, 70 for 1), push, loses, " +
  "a sum (500 chips) or a share (100% of meter). Paste a whole table into any row to add it.";

/**
 * @param {import("./drafts.js").Draft} draft changed in place
 * @param {import("../rules/controls.js").RuleSchema} schema
 * @param {() => void} changed
 * @param {(pasted: string) => void} paste given a table that was pasted into a row
 */
export function draftForm(draft, schema, changed, paste) {
  const { cards: viewpoints = [] } = schema;
  const cost = h("p", { class: "cost", role: "status" });
  const [rest, read] = [h("dl", { class: "other-rows" }), h("p", { class: "read" })];
  const ofPaste = h("div", { "aria-live": "polite" });
  const pays = new DraftRows(draft.pays, "row", changed);
  const envy = new DraftRows(draft.envy, "envy row", changed);
  pays.element.onpaste = (event) => {
    const pasted = event.clipboardData?.getData("text").trim() ?? "";
    // On one line, a table is two or more names that each have a figure.
    if (!pasted.includes("\n") && (pasted.match(/[a-z]{3}[^a-z\d]+\d/gi) ?? []).length < 2) return;
    event.preventDefault();
    paste(pasted);
  };
  /** @type {Record<string, HTMLElement>} by the server's name for the part at fault */
  const errors = {};
  for (const part of ["title", "stake", "meter", "bet"]) {
    errors[part] = h("p", { id: `draft-${part}-error`, class: "error", "aria-live": "polite" });
  }

  /**
   * @param {"title" | "stake" | "seed" | "share"} key
   * @param {string} part
   * @param {import("../common/dom.js").Attributes} attributes
   */
  function input(key, part, attributes) {
    const described = { "aria-describedby": errors[part].id };
    const box = h("input", { ...VERBATIM, value: draft[key], ...described, ...attributes });
    box.oninput = () => {
      if (key === "title" && draft.name === nameFor(draft.title)) draft.name = nameFor(box.value);
      draft[key] = box.value;
      changed();
    };
    return box;
  }
  const field = (/** @type {string} */ label, /** @type {HTMLElement} */ control) =>
    h("label", { class: "field" }, label, control);

  const title = input("title", "title", { "aria-label": "Title", autocapitalize: "words" });
  const choices = viewpoints.map(({ name: value, words }) =>
    h("option", { value, selected: value === draft.cards }, capitalised(words)),
  );
  const cards = h("select", {}, ...choices);
  function offerRows() {
    for (const rows of [pays, envy]) rows.offer(viewpoints[cards.selectedIndex].rows);
  }
  cards.onchange = () => {
    draft.cards = cards.value;
    offerRows();
    changed();
  };
  offerRows();

  const fold = switchFor("A fold loses it", (on) => {
    draft.fold = on ? "loses" : "";
    changed();
  });
  fold.input.checked = draft.fold === "loses";
  const more = h(
    "details",
    { open: Boolean(draft.stake || draft.seed || draft.share || draft.fold || draft.envy.length) },
    h("summary", {}, "Stake, meter and envy"),
    field(
      "Set stake",
      input("stake", "stake", { inputmode: "decimal", placeholder: "Any amount" }),
    ),
    errors.stake,
    h(
      "div",
      { class: "pairs" },
      field(
        "Meter starts at",
        input("seed", "meter", { inputmode: "decimal", placeholder: "None" }),
      ),
      field("Share of stakes", input("share", "meter", { placeholder: "Like 23%" })),
    ),
    errors.meter,
    schema.folds && fold.label,
    h("p", { class: "help" }, "Envy is the chips that a hand pays each other seat with this bet."),
    envy.element,
  );

  /** @param {boolean} busy */
  function mark(busy) {
    for (const part of [cost, rest, read]) part.ariaBusy = String(busy);
  }

  function clearErrors() {
    for (const error of Object.values(errors)) fill(error);
    for (const rows of [pays, envy]) rows.blame(-1, "");
  }

  return {
    element: h(
      "div",
      { class: "wager draft", role: "group", "aria-label": "Side bet" },
      h("div", { class: "draft-head" }, title, cost),
      errors.title,
      choices.length > 1 && field("Pays on", cards),
      pays.element,
      errors.bet,
      ofPaste,
      rest,
      h("p", { class: "help" }, ROWS_HELP),
      more,
      read,
    ),
    title,

    /** @param {string} message why a pasted table was not added */
    refusePaste(message) {
      fill(ofPaste);
      fill(errors.bet, `Nothing was pasted. ${message}`);
    },

    /** @param {HTMLElement[]} parts notes on a pasted table, or its schedules to pick from */
    sayOfPaste(...parts) {
      fill(errors.bet);
      fill(ofPaste, ...parts);
    },

    wait() {
      mark(true);
      for (const rows of [pays, envy]) rows.wait();
    },

    /**
     * @param {import("../rules/side_bets.js").SideBet} bet as the server read it
     * @param {Api["SideBetOdds"]} odds
     */
    show(bet, odds) {
      const [figure, whose] = edge(odds.edge);
      const others = odds.returns.rows.slice(Object.keys(bet.pays).length);
      clearErrors();
      fill(cost, h("b", {}, figure), " ", h("small", {}, whose));
      pays.show(bet.pays, odds.returns.rows);
      envy.show(bet.envy ?? {});
      const entry = (/** @type {string[]} */ row) => [
        h("dt", {}, row[0]),
        h("dd", { class: "row-figures" }, ...rowFigures(row)),
      ];
      fill(rest, ...others.flatMap(entry));
      fill(read, h("span", {}, terms(schema, bet)));
      mark(false);
    },

    /**
     * Take every figure away, and say why beside the part at fault.
     * @param {string} brief stands in place of the edge
     * @param {string} [message]
     * @param {(string | number)[]} [path] within this bet
     */
    clear(brief, message = "", [part, place] = []) {
      clearErrors();
      fill(cost, h("small", {}, brief));
      for (const rows of [pays, envy]) rows.show({});
      for (const figures of [rest, read]) fill(figures);
      mark(false);
      const rows = part === "pays" ? pays : part === "envy" ? envy : null;
      if (!rows?.blame(place, message)) fill(errors[part] ?? errors.bet, message);
      more.open ||= ["stake", "meter", "envy"].includes(String(part));
    },
  };
}
