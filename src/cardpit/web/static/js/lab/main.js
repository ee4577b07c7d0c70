// The odds lab. Every view answers for the rules of the first table, and only the one in sight asks.

import { api } from "../common/api.js";
import { asker } from "../common/asking.js";
import { byId, fill, h } from "../common/dom.js";
import { rulesInAddress, rulesInWords, showGames } from "../common/games.js";
import { listen } from "../common/screen.js";
import { RulesForm } from "../rules/form.js";
import { assumptionsForm } from "./assumptions.js";
import { clearBoard, showBoard } from "./board.js";
import { cardView } from "./card.js";
import { designerView } from "./designer.js";
import { eveningView } from "./evening.js";
import { handView } from "./hand.js";
import { inputs, keep, keepAcrossGames, readInputs, write } from "./inputs.js";
import { linkWarnings } from "./link_warnings.js";
import { offerAssumptions, question } from "./question.js";
import { offerSharing } from "./sharing.js";

const [BOARD, DESIGNER] = ["odds", "side-bets"];
const SECOND_TABLE = "vs."; // what the names of its rules start with in the address

/** One table: its form, kept in the address, and its odds. */
class Table {
  /** @type {import("../rules/form.js").Outcome} what became of the rules as they now stand */
  outcome = {};
  /** @type {Felt | undefined} the last that could be read */
  lastFelt;
  /** @type {{odds?: Api["TableOdds"], refusal?: import("../common/api.js").Refusal}} */
  answer = {};
  #ask;

  /**
   * @param {HTMLElement} place
   * @param {Api["GameEntry"]} game
   * @param {string} prefix
   * @param {(table: Table) => void} read called on every keystroke, and with its reading
   * @param {() => void} answered
   */
  constructor(place, game, prefix, read, answered) {
    const keys = Object.keys(game.presets[0].rules);
    const given = [...inputs].flatMap(([key, value]) => {
      const rule = key.slice(prefix.length);
      return key.startsWith(prefix) && keys.includes(rule.split(".")[0]) ? [[rule, value]] : [];
    });
    this.given = Object.fromEntries(given);
    /** @type {RulesForm} */
    this.form = new RulesForm(game, (outcome) => {
      const { rules } = this.form;
      // A part of a rule, such as limits.ante, leaves the address once it is read into the whole.
      for (const key of [...keys, ...Object.keys(this.given)]) {
        keep(prefix + key, key in rules ? String(rules[key]) : null);
      }
      this.outcome = outcome;
      this.lastFelt = outcome.felt ?? this.lastFelt;
      read(this);
    });
    const take = (/** @type {Table["answer"]} */ answer) => {
      this.answer = answer;
      this.form.price(
        answer.odds?.wagers.map(({ edge }) => edge) ?? [],
        answer.odds?.notes_by_rule,
      );
      answered();
    };
    this.#ask = asker(
      `/lab/${game.name}/odds`,
      (/** @type {Api["TableOdds"]} */ odds) => take({ odds }),
      (refusal) => take({ refusal }),
    );
    place.append(this.form.fields, this.form.preset);
  }

  /**
   * @param {boolean} wanted if not, the last question is only dropped
   * @param {number} [wait]
   */
  price(wanted, wait) {
    const { felt, refusal } = this.outcome;
    if (felt) this.form.awaitPrices();
    this.answer = { refusal };
    this.#ask(felt && wanted ? question(felt) : null, wait);
  }
}

/** @param {Api["GameEntry"] & Api["LabGame"]} game */
function open(game) {
  offerAssumptions(game.assumptions);
  const assumed = assumptionsForm(() => ask(tables));
  /** @type {Record<string, (felt: Felt) => void>} */
  const views = {
    hand: handView(game),
    evening: eveningView(game),
    card: cardView(game.name, assumed.blame),
  };
  const { side_bets: schema } = /** @type {any} */ (game.rules_schema.properties);
  const tabs = [BOARD, ...Object.keys(views), ...(schema ? [DESIGNER] : [])];
  const tab = () => tabs.find((name) => location.hash === `#${name}`) ?? BOARD;
  /** The table whose side bets the designer has, and then the other. */
  const designed = () =>
    tab() === DESIGNER && inputs.get("table") === "other" ? [second, first] : [first, second];
  const designer =
    schema && designerView(game, schema, () => designed().map(({ form }) => form), assumed.blame);
  const noteUnused = linkWarnings(game, SECOND_TABLE, tabs);
  const forgetLink = offerSharing(game.name, () => designed()[0].form.rules);

  /** A view that has no form for the rules is shown only while they can be read. */
  function showTab() {
    const { felt, refusal } = first.outcome;
    const editing = !views[tab()];
    for (const link of byId("views").querySelectorAll("a")) {
      link.ariaCurrent = link.hash === `#${tab()}` ? "page" : null;
    }
    for (const part of document.querySelectorAll("[data-view]")) {
      const inSight = part.getAttribute("data-view") === tab() && (felt || editing);
      const slot = inSight && part.querySelector(".assumed");
      part.toggleAttribute("hidden", !inSight);
      if (slot && !slot.contains(assumed.element)) slot.append(assumed.element);
    }
    const inView = tab() === BOARD ? tables : designed().slice(0, 1);
    assumed.show(
      inView.flatMap(({ lastFelt }) => lastFelt ?? []),
      tab(),
    );
    const words = felt ? rulesInWords(felt) : (refusal?.message ?? "Reading the rules…");
    const change = h("a", { href: `#${BOARD}` }, "Change the rules");
    const line = h("p", { class: refusal ? "error" : "help" }, words, " ", change);
    fill(byId("in-force"), line).hidden = editing;
  }

  /**
   * @param {Table[]} changed the tables whose question is new
   * @param {number} [wait]
   */
  function ask(changed, wait) {
    const [table] = designed();
    forgetLink();
    for (const each of changed) each.price(tab() === BOARD, wait);
    if (tab() === BOARD) showTables();
    if (!changed.includes(table)) return;
    designer?.follow(table.outcome, tab() === DESIGNER);
    if (table.outcome.felt) views[tab()]?.(table.outcome.felt);
  }

  function showTables() {
    const [mine, theirs] = tables.map(({ answer }) => answer);
    const refusal = mine.refusal ?? theirs.refusal;
    const waiting = !refusal && !(mine.odds && theirs.odds);
    const ofRule = Object.hasOwn(game.presets[0].rules, refusal?.field ?? "");
    const other = Object.keys(second.form.rules).length ? "Other table" : "Standard table";
    for (const id of ["board", "returns", "second-answer"]) byId(id).ariaBusy = String(waiting);
    assumed.blame(refusal ?? null);
    if (refusal) clearBoard(ofRule ? "Mend the marked rule to see these." : refusal.message);
    else if (mine.odds && theirs.odds) showBoard([mine.odds, theirs.odds], other);
  }

  /** @param {Table} table */
  function read(table) {
    if (table.outcome.felt) noteUnused(table === first, table.outcome.felt);
    showTab();
    ask([table], 0);
  }

  function changeTab() {
    if (tab() !== DESIGNER) keep("table", null);
    write(); // going back returns to a view, and never to older inputs
    showTab();
    ask(tables, 0);
  }

  const first = new Table(byId("first"), game, "", read, showTables);
  const second = new Table(byId("second-form"), game, SECOND_TABLE, read, showTables);
  const tables = [first, second];
  byId("edges").before(first.form.doubts, second.form.doubts);
  for (const table of tables) {
    table.form.design = (name) => {
      history.pushState(history.state, "", `#${DESIGNER}`);
      keep("table", table === second ? "other" : null);
      changeTab();
      designer?.open(name);
      scrollTo(0, 0);
    };
  }
  listen(window, "hashchange", changeTab);
  byId("to-designer").hidden = !designer;
  byId("second", HTMLDetailsElement).open = Object.keys(second.given).length > 0;
  const designing = inputs.get("designing");
  second.form.rules = second.given;
  first.form.rules = first.given;
  if (inputs.has("rules")) {
    keep("designing", designing);
    first.form.rules = { ...rulesInAddress(), ...first.given };
    keep("rules", null); // each rule now stands in the address under its own name
  }
}

/** @param {string} name */
export async function show(name) {
  readInputs();
  /** @type {Api["GameEntry"][]} */
  const games = await api("/games");
  showGames(games, name, (game) => `/lab/${game}`);
  /** @type {Api["LabGame"]} */
  const about = await api(`/lab/${name}/about`);
  showGames(games, about.name, (game) => `/lab/${game}`);
  keepAcrossGames(`/lab/${about.name}`, byId("games").querySelectorAll("a"));
  for (const game of games) if (game.name === about.name) open({ ...game, ...about });
}
