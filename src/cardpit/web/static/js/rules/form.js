// A form for a game's house rules, built from their schema. The lab, the drills and the opening
// of a table all use it. It sends the server what was typed, and shows what the server read.

import { hrefOf } from "../common/address.js";
import { asker } from "../common/asking.js";
import { button, fill, h } from "../common/dom.js";
import { cautions, edge } from "../common/games.js";
import { go } from "../common/router.js";
import { listen, sleep } from "../common/screen.js";
import { STANDALONE } from "../common/transport.js";
import { controlFor } from "./controls.js";
import { schedules } from "./schedules.js";
import { sideBets } from "./side_bets.js";

/** @typedef {import("../common/api.js").Refusal} Refusal */
/** @typedef {import("./controls.js").RuleSchema} RuleSchema */
/** @typedef {{felt?: Felt, refusal?: Refusal}} Outcome with neither, a reading is awaited */
/**
 * A screen's own control for a rule. It gives null to leave the rule out, or nothing for the usual.
 * @typedef {(key: string, schema: RuleSchema, set: (value: Rules[string]) => void) =>
 *   import("./controls.js").Control | null | undefined} MakeOwn
 */

const DESIGNER_TAB = "designer-for-"; // and then the game, and what makes the name unique
const CLOSING_MS = 2000;

/** @param {string} key a rule, or one part of it, such as `side_bets.hearts.pays` */
const ruleOf = (key) => key.split(".")[0];

export class RulesForm {
  /** The changes from standard that the server last accepted. @type {Rules} */
  #settled = {};
  /** What has been set since, in the user's words. @type {Rules} */
  #edits = {};
  /** The edits whose controls hold the user's own text, which must be left alone. */
  #typed = new Set();
  /** The value that each control was last told. @type {Rules} */
  #shown = {};
  /** What the server said of the text itself, such as rows left out. @type {Record<string, string[]>} */
  #readingNotes = {};
  /** @type {Map<string, import("./controls.js").Control>} */
  #controls = new Map();
  /** A small felt for each wager. @type {Map<string, Record<string, HTMLElement>>} */
  #wagers = new Map();
  #others = h("details", {}, h("summary", {}, "Other house rules"));
  #presets = h("select");
  #announcement = h("div", { class: "announcement", "aria-live": "polite" });
  /** The schedules of a paste that has several. It moves to the control that took the paste. */
  #schedules = h("div");
  #problem = h("p", { class: "error", role: "alert" });
  #game;
  #schemas;
  #standard;
  #changed;
  #ask;
  #askOfPrintedEdges;
  /** The tables in force that were pasted with a house edge, as pasted. @type {Rules} */
  #pasted = {};
  /** Where such an edge is not the one that the rows give. @type {Record<string, string[]>} */
  #edgeNotes = {};
  /** Those notes, for a screen to put at the head of its answer. */
  doubts = h("div", { class: "stack", "aria-live": "polite", hidden: true });
  /** Print the present prices and notes again. */
  #reprice = () => {};

  /**
   * Take a side bet, or none for a new one, to the designer. That opens in another tab, so this page
   * keeps what it holds. When it sends the side bets back, this form takes them and closes it.
   */
  design = (/** @type {string} */ designing) => {
    const { name } = this.#game;
    const query = new URLSearchParams({ designing, rules: JSON.stringify(this.rules) });
    const address = `/lab/${name}?${query}#side-bets`;
    // A second tab would take the standalone edition over from this one. The lab links back.
    if (STANDALONE) return go(address);
    const tab = open(hrefOf(address), `${DESIGNER_TAB}${name} ${Date.now()}`);
    listen(window, "message", ({ source, origin, data }) => {
      if (source !== tab || origin !== location.origin) return;
      this.edit("side_bets", data);
      tab?.close();
    });
  };

  /**
   * Set `rules` to start it.
   * @param {Api["GameEntry"]} game
   * @param {(outcome: Outcome) => void} changed called on every keystroke, and with its reading
   * @param {MakeOwn} [ownControl]
   */
  constructor(game, changed, ownControl) {
    this.#game = game;
    this.#changed = changed;
    this.#schemas = /** @type {Record<string, RuleSchema>} */ (game.rules_schema.properties);
    this.#standard = game.presets[0].rules;
    this.#ask = asker(
      `/games/${game.name}/reading`,
      (/** @type {Api["RulesRead"]} */ read) => this.#accept(read),
      (refusal) => this.#refuse(refusal),
    );
    this.#askOfPrintedEdges = asker(
      `/games/${game.name}/printed-edges`,
      (/** @type {Record<string, string[]>} */ notes) => {
        this.#doubt(notes);
        this.#reprice();
      },
      () => {}, // the prices fail in the same way, and say why
    );

    const others = h("div", { class: "fields" });
    const tablesFirst = Object.entries(this.#schemas).sort(
      ([, a], [, b]) => Number(!a.rows) - Number(!b.rows),
    );
    const ownBets = [];
    for (const [key, schema] of tablesFirst) {
      const set = (/** @type {Rules[string]} */ value) => this.edit(key, value);
      let control = ownControl?.(key, schema, set);
      if (control === null) continue;
      control ??= schema.cards
        ? sideBets(schema, set, (name) => this.design(name))
        : controlFor(schema, this.#standard[key], set);
      const wager = game.rule_wagers[key];
      if (schema.cards) ownBets.push(control.element);
      else (wager ? this.#wager(wager, schema.title) : others).append(control.element);
      this.#controls.set(key, control);
    }
    this.#others.append(others);

    const options = game.presets.map(({ name, description }, place) =>
      h("option", { value: name }, place ? description : `Standard. ${description}`),
    );
    fill(this.#presets, ...options, h("option", { value: "", hidden: true }, "Your own rules"));
    this.#presets.onchange = () => this.#choose(game.presets[this.#presets.selectedIndex]);

    /** The presets and the rules are apart, so that a page can fold the rules away. */
    this.preset = h("div", {}, h("label", { class: "field" }, "Preset", this.#presets));
    this.preset.append(this.#announcement);
    const felts = [...this.#wagers.values()].map(({ felt }) => felt);
    this.fields = h(
      "div",
      { class: "rules", "data-game": game.name },
      this.#problem,
      h("div", { class: "wagers" }, ...felts, ...ownBets),
      this.#others,
    );
  }

  /** @returns {Rules} as the server spells them once it has read them, and as typed until then */
  get rules() {
    return { ...this.#settled, ...this.#edits };
  }

  /** Any spelling will do. A rule that is left out goes back to standard. */
  set rules(rules) {
    const flat = Object.entries(rules).map(([key, value]) => [
      key,
      typeof value === "object" && value ? JSON.stringify(value) : value,
    ]);
    [this.#settled, this.#edits, this.#shown] = [{}, Object.fromEntries(flat), {}];
    this.#typed.clear();
    fill(this.#announcement);
    this.#send(0);
  }

  /**
   * Print each wager's edge and notes on its felt. With none, the old ones are only taken away.
   * @param {Api["Edge"][]} edges
   * @param {Record<string, string[]>} notesByRule
   */
  price(edges, notesByRule = {}) {
    this.#reprice = () => this.price(edges, notesByRule);
    for (const [name, { felt, cost, notes }] of this.#wagers) {
      const wager = edges.find((each) => each.wager === name);
      const [figure, whose] = wager ? edge(wager) : [];
      const on = wager?.title === felt.ariaLabel ? "" : ` on ${wager?.title}`;
      fill(cost, ...(wager ? [h("b", {}, figure), " ", h("small", {}, whose + on)] : []));
      const own = [this.#edgeNotes, this.#readingNotes, notesByRule]
        .flatMap(Object.entries)
        .flatMap(([key, said]) => (this.#game.rule_wagers[key] === name ? said : []));
      fill(notes, ...cautions([...new Set(own)]));
      cost.ariaBusy = notes.ariaBusy = "false";
    }
    for (const [key, control] of this.#controls) control.price?.(edges, notesByRule[key] ?? []);
  }

  /** Mark the edges as out of date, until `price` is called. */
  awaitPrices() {
    this.#reprice = () => {};
    for (const { cost, notes } of this.#wagers.values()) cost.ariaBusy = notes.ariaBusy = "true";
    for (const control of this.#controls.values()) control.price?.(null, []);
  }

  /**
   * @param {string} name
   * @param {string} title
   */
  #wager(name, title) {
    if (!this.#wagers.has(name)) {
      const [cost, notes] = [h("p", { class: "cost" }), h("div", { "aria-live": "polite" })];
      const body = h("div", { class: "rules-of-wager" });
      const felt = h("div", { class: "wager", role: "group", "aria-label": title });
      this.#wagers.set(name, { felt: fill(felt, cost, body, notes), cost, body, notes });
    }
    return /** @type {HTMLElement} */ (this.#wagers.get(name)?.body);
  }

  /**
   * Change one rule, as if it had been typed.
   * @param {string} key
   * @param {Rules[string]} value
   */
  edit(key, value) {
    this.#edits = { ...this.#edits, [key]: value };
    // An edit of a whole rule replaces any of its parts that still wait to be read.
    const others = Object.entries(this.#edits).filter(([each]) => !each.startsWith(`${key}.`));
    this.#edits = Object.fromEntries(others);
    this.#typed.add(ruleOf(key));
    fill(this.#announcement);
    this.#send();
  }

  /** @param {number} [wait] */
  #send(wait) {
    this.awaitPrices();
    fill(this.#schedules);
    // Side bets are changed whole, and two copies of many would be too long for one request.
    const { side_bets: _, ...others } = this.#settled;
    const rules = "side_bets" in this.#edits ? others : this.#settled;
    this.#ask({ rules, edits: this.#edits }, wait);
    this.#askOfPrintedEdges(null);
    this.#doubt({});
    this.#changed({});
  }

  /** @param {Api["RulesRead"]} read */
  #accept({ felt, tables, limits, notes_by_rule, has_printed_edge }) {
    this.#readingNotes = notes_by_rule;
    this.#checkPrintedEdges(felt, has_printed_edge ? this.#edits : {});
    for (const [key, control] of this.#controls) {
      const [value, rows] = [felt.rules[key], key === "limits" ? limits : (tables[key] ?? [])];
      if (this.#typed.has(key)) control.echo?.(value, rows, felt);
      else if (value !== this.#shown[key] || control.follows) control.show(value, rows, felt);
      if (value !== this.#shown[key] && key in felt.changes) this.#reveal(key);
      control.blame("");
    }
    [this.#settled, this.#edits, this.#shown] = [felt.changes, {}, felt.rules];
    this.#typed.clear();
    fill(this.#problem);
    const same = (/** @type {Api["Preset"]} */ { rules }) =>
      Object.entries(rules).every(([key, value]) => value === felt.rules[key]);
    this.#presets.value = this.#game.presets.find(same)?.name ?? "";
    this.#changed({ felt });
  }

  /**
   * A pasted edge is checked again as other rules change, until its own table does.
   * @param {Felt} felt
   * @param {Rules} justPasted
   */
  #checkPrintedEdges(felt, justPasted) {
    const edited = Object.keys(this.#edits).map(ruleOf);
    const stands = (/** @type {string} */ rule) =>
      felt.rules[rule] === this.#shown[rule] && !edited.includes(rule);
    const standing = Object.entries(this.#pasted).filter(([key]) => stands(ruleOf(key)));
    const edits = { ...Object.fromEntries(standing), ...justPasted };
    const others = Object.entries(felt.changes).filter(([key]) => !(key in edits));
    this.#pasted = edits;
    if (!Object.keys(edits).length) return;
    this.#askOfPrintedEdges({ rules: Object.fromEntries(others), edits }, 0);
  }

  /** @param {Record<string, string[]>} notes */
  #doubt(notes) {
    const said = Object.values(notes).flat();
    this.#edgeNotes = notes;
    fill(this.doubts, ...cautions(said)).hidden = !said.length;
  }

  /** @param {Refusal} refusal */
  #refuse(refusal) {
    const { field, message } = refusal;
    for (const [key, control] of this.#controls) {
      if (!(key in this.#shown || this.#typed.has(key))) {
        control.unread(this.#edits[key] ?? this.#standard[key]);
      }
      control.blame(key === field ? message.replace(`${key}: `, "") : "");
    }
    const placed = this.#controls.has(field ?? "");
    const unknown = field && !placed && field in this.#edits;
    const { [field ?? ""]: _, ...rest } = this.rules;
    const leaveOut = () => Object.assign(this, { rules: rest });
    fill(this.#problem, !placed && `${message} `, unknown && button("Leave it out", leaveOut));
    this.#reveal(field ?? "");
    if (field && Object.keys(refusal.choices).length) this.#offer(field, refusal.choices);
    this.#readingNotes = {};
    this.price([]);
    this.#presets.value = "";
    this.#changed({ refusal });
  }

  /**
   * @param {string} key
   * @param {Record<string, string>} choices
   */
  #offer(key, choices) {
    const control = this.#controls.get(key);
    if (!control || !this.#schemas[key].rows) return;
    const pick = (/** @type {string} */ table) => {
      control.unread(table);
      control.element.querySelector("textarea")?.focus();
      this.edit(key, table);
    };
    const rulesWith = (/** @type {string} */ table) => ({ ...this.rules, [key]: table });
    const { name, rule_wagers } = this.#game;
    fill(this.#schedules, schedules(name, rule_wagers[key], choices, rulesWith, pick));
    control.blame("");
    const box = control.element.querySelector("textarea");
    if (box) box.after(this.#schedules);
    else control.element.append(this.#schedules);
  }

  /** @param {string} key */
  #reveal(key) {
    this.#others.open ||= this.#others.contains(this.#controls.get(key)?.element ?? null);
  }

  /**
   * A preset goes on top of what is set, and the standard one clears it. Either way the form
   * says what became of the user's rules, and offers them back.
   * @param {Api["Preset"]} preset
   */
  #choose(preset) {
    const before = this.rules;
    const own = Object.entries(preset.rules).filter(([key, rule]) => rule !== this.#standard[key]);
    const added = own.map(([key, rule]) => [
      key,
      this.#controls.get(key)?.merge?.(before[key], rule) ?? rule,
    ]);
    const after = own.length ? { ...before, ...Object.fromEntries(added) } : {};
    this.rules = after;

    const keys = Object.keys(before).filter((key) => key in this.#schemas);
    const replaced = keys.filter((key) => {
      const lost = key in after ? this.#controls.get(key)?.replaces : undefined;
      return lost ? lost(before[key], after[key]) : before[key] !== after[key];
    });
    const kept = keys.filter((key) => !replaced.includes(key) && after[key] !== preset.rules[key]);
    const said = (/** @type {string} */ verb, /** @type {string[]} */ some) => {
      const titles = new Intl.ListFormat("en-GB").format(some.map((k) => this.#schemas[k].title));
      return some.length > 0 && `${verb} what you had set for ${titles}. `;
    };
    if (!replaced.length && !kept.length) return;
    fill(
      this.#announcement,
      h("p", {}, said("Replaced", replaced), said("Kept", kept)),
      button("Undo", () => {
        this.rules = before;
        this.#presets.focus();
      }),
    );
  }
}

/**
 * In a tab that a form's `design` opened, the way to send side bets back to it. The form closes the
 * tab once it has them, so the promise is kept only if that form has gone.
 * @param {string} game
 */
export function formThatOpened(game) {
  if (!window.name.startsWith(`${DESIGNER_TAB}${game} `)) return null;
  return (/** @type {string} */ sideBets) => {
    opener?.postMessage(sideBets, location.origin);
    return sleep(CLOSING_MS);
  };
}

/**
 * A form that asks for its own edges, for a page that has no other figures to ask for.
 * @param {Api["GameEntry"]} game
 * @param {(outcome: Outcome & {priced?: Api["Priced"]}) => void} changed
 */
export function pricedForm(game, changed) {
  const ask = asker(
    `/games/${game.name}/rules`,
    (/** @type {Api["Priced"]} */ priced) => {
      form.price(priced.edges, priced.notes_by_rule);
      changed({ felt: priced.felt, priced });
    },
    (refusal) => {
      form.price([]);
      changed({ refusal });
    },
  );
  const form = new RulesForm(game, (outcome) => {
    ask(outcome.felt?.changes ?? null, 0);
    changed(outcome);
  });
  return form;
}
