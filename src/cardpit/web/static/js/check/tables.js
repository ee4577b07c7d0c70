// Controls for the rules form that suit somebody who is looking at a real table: the common pay
// tables side by side, and a tick for each side bet. Typing is folded away until it is needed.

import { capitalised, fill, h } from "../common/dom.js";
import { controlFor, pasteInto, VERBATIM, wholeTable } from "../rules/controls.js";
import { sideBetsIn, sideBetsRule } from "../rules/side_bets.js";

/** @typedef {import("../rules/controls.js").Control} Control */
/** @typedef {import("../rules/controls.js").RuleSchema} RuleSchema */
/** @typedef {import("../rules/side_bets.js").SideBet} SideBet */
/** @typedef {Omit<SideBet, "pays"> & {pays: SideBet["pays"] | string}} TypedBet */

/**
 * A bet that a table may not offer. Its `body` is in sight only while it is ticked.
 * @param {string} title
 * @param {HTMLElement} body
 * @param {(on: boolean) => void} set
 */
function tick(title, body, set) {
  const input = h("input", { type: "checkbox" });
  const element = h(
    "div",
    { class: "switched" },
    h("label", { class: "check" }, input, title),
    body,
  );
  const show = (/** @type {boolean} */ on) => {
    input.checked = on;
    element.classList.toggle("off", !on);
  };
  input.onchange = () => {
    show(input.checked);
    set(input.checked);
  };
  return { element, show };
}

/**
 * A column for each table, with the figures in which it differs from the usual one picked out.
 * @param {string} title
 * @param {Api["CommonTable"][]} tables
 * @param {(value: string) => void} pick
 */
function columns(title, tables, pick) {
  const [rows] = tables.map(({ odds }) => Object.keys(odds)).sort((a, b) => b.length - a.length);
  const radios = tables.map(({ value }) =>
    h("input", {
      type: "radio",
      name: title,
      value,
      "aria-label": value,
      onchange: () => pick(value),
    }),
  );
  const each = tables.map(({ odds }, place) => {
    const figures = rows.map((row) =>
      h(odds[row] === tables[0].odds[row] ? "span" : "b", {}, odds[row] ?? "–"),
    );
    return h("label", {}, h("small", {}, !place && "Usual"), ...figures, radios[place]);
  });
  const names = rows.map((row) => h("span", {}, capitalised(row)));
  const heads = h("div", {}, h("small", {}, "Pays, to 1"), ...names);
  const group = { class: "columns", role: "radiogroup", "aria-label": `Common ${title} tables` };
  const element = h("div", group, heads, ...each);
  element.style.setProperty("--rows", String(rows.length + 2));
  return { element, radios };
}

/**
 * @param {RuleSchema} schema
 * @param {Api["CommonTable"][]} tables
 * @param {string} about
 * @param {(value: Rules[string]) => void} set
 * @returns {Control}
 */
export function commonTables(schema, tables, about, set) {
  /** @type {Rules[string]} what it comes back as, after it has been unticked */
  let last = tables[0].value;
  let typed = false;
  /** @type {(byTyping: boolean) => typeof set} */
  const setter = (byTyping) => (value) => {
    typed = byTyping;
    set(value);
  };
  const rows = controlFor({ ...schema, optional: false }, last, setter(true));
  rows.element.querySelector(".title")?.remove();
  const summary = h("summary", {}, "Change a row, or paste a table");
  const editor = h("details", {}, summary, rows.element);
  const { element: common, radios } = columns(schema.title, tables, setter(false));
  const body = h("div", {}, h("p", { class: "help" }, about), common, editor);
  const offered =
    schema.optional && tick(schema.title, body, (on) => setter(false)(on ? last : "none"));

  /** @type {(how: "show" | "echo") => import("../rules/controls.js").Show} */
  const follow = (how) => (value, read, felt) => {
    if (offered) offered.show(value !== "none");
    if (value === "none") return;
    last = value;
    for (const radio of radios) radio.checked = radio.value === value;
    editor.open ||= !radios.some(({ checked }) => checked);
    rows[typed ? how : "show"]?.(value, read, felt);
  };
  return {
    element: offered
      ? offered.element
      : h("div", {}, h("p", { class: "title" }, schema.title), body),
    show: follow("show"),
    echo: follow("echo"),
    unread(value) {
      if (offered) offered.show(value !== "none");
      rows.unread(value);
    },
    blame(message) {
      rows.blame(message);
      if (!message) return;
      editor.open = true;
      for (const radio of radios) radio.checked = false;
    },
  };
}

/**
 * A tick for each side bet that a preset has, or that came in the address.
 * @param {Api["Preset"][]} presets
 * @param {Record<string, string>} about by the bet's name
 * @param {(value: string, part?: string) => void} set the whole rule, or a part such as `.x.pays`
 * @returns {Control}
 */
export function offeredSideBets(presets, about, set) {
  /** @type {Record<string, TypedBet>} */
  const known = Object.assign({}, ...presets.map(({ rules }) => sideBetsIn(rules.side_bets)));
  /** @type {Record<string, TypedBet>} */
  let offered = {};
  /** @type {Map<string, (read: SideBet, felt: Felt) => void>} how each shows what was read */
  const printers = new Map();
  /** @type {HTMLElement | undefined} the box that was last typed in */
  let typedIn;
  const [felts, error] = [
    h("div", { class: "side-bets" }),
    h("p", { class: "error", role: "alert" }),
  ];

  /** @param {HTMLElement} [box] A refusal is shown under it, or else under all the bets. */
  function send(box) {
    typedIn?.removeAttribute("aria-invalid");
    typedIn = box;
    (box?.closest(".ranges") ?? box ?? felts).after(error);
    set(sideBetsRule(offered));
  }

  /** @param {string} name */
  function felt(name) {
    const bet = known[name];
    const title = bet.title ?? name;
    const { whole, hold: holdText } = wholeTable();
    const rows = h("div", { class: "ranges" });
    /** Its rows, as they were last read or typed. A link may hold a paste in their place. */
    let pays = typeof bet.pays === "object" ? bet.pays : {};
    if (typeof bet.pays === "string") holdText(bet.pays);

    /**
     * @param {HTMLElement} box
     * @param {string} text of the whole table, which stands in for the rows unless it is blank
     */
    function change(box, text) {
      holdText(text);
      offered[name] = known[name] = { ...bet, pays };
      send(box);
      // Sent as a part, the text may be an edit of the rows.
      if (text.trim()) set(text.trim(), `.${name}.pays`);
    }
    function listRows() {
      const each = Object.entries(pays).map(([row, value]) => {
        const input = h("input", { ...VERBATIM, value });
        input.oninput = () => {
          pays = { ...pays, [row]: input.value };
          change(input, "");
        };
        return h("label", {}, capitalised(row), input);
      });
      fill(rows, ...each);
    }
    listRows();
    whole.oninput = () => change(whole, whole.value);
    const summary = h("summary", {}, "Change a row, or paste a table");
    const boxes = h("div", { class: "pay-table", onpaste: pasteInto(whole) }, whole, rows);
    const [list, notes] = [h("dl"), h("p", { class: "help" })];
    printers.set(name, (read, { pay_tables }) => {
      const table = pay_tables.find(({ wager }) => wager === name);
      const printed = table?.rows ?? [];
      fill(list, ...printed.flatMap(([row, prize]) => [h("dt", {}, row), h("dd", {}, prize)]));
      fill(notes, table?.notes.join(" "));
      if (!whole.value.trim()) return;
      pays = read.pays;
      offered[name] = known[name] = { ...bet, pays };
      listRows();
    });
    const editor = h("details", {}, summary, boxes);
    const body = h("div", {}, h("p", { class: "help" }, about[name]), list, notes, editor);
    const { element, show } = tick(title, body, (on) => {
      if (on) offered[name] = known[name];
      else delete offered[name];
      send();
    });
    show(Object.hasOwn(offered, name));
    return h("div", { class: "wager", role: "group", "aria-label": title }, element);
  }

  /** @param {Rules[string]} value */
  function hold(value) {
    offered = sideBetsIn(value);
    Object.assign(known, offered);
    fill(felts, ...Object.keys(known).map(felt));
    felts.after(error);
  }

  /** @type {import("../rules/controls.js").Show} */
  function print(value, _, felt) {
    for (const [name, read] of Object.entries(sideBetsIn(value))) printers.get(name)?.(read, felt);
  }

  return {
    element: h("div", { class: "side-bets" }, felts, error),
    show(value, rows, felt) {
      hold(value);
      print(value, rows, felt);
    },
    echo: print,
    unread: hold,
    blame(message) {
      typedIn?.setAttribute("aria-invalid", String(Boolean(message)));
      fill(error, message);
    },
    merge: (own, added) => sideBetsRule({ ...sideBetsIn(own), ...sideBetsIn(added) }),
  };
}
