// The controls of the rules form, one for each kind of rule. None of them reads what is typed:
// each hands its text to the form, and then shows what the server read in it.

import { capitalised, fill, h } from "../common/dom.js";

/**
 * @typedef {object} RuleSchema
 * @property {string} title
 * @property {string} description
 * @property {string} type
 * @property {string[]} [enum]
 * @property {string[]} [enum_words] each of those, as it is said to a player
 * @property {string[]} [examples]
 * @property {boolean} [optional] it may be "none"
 * @property {string[]} [rows] it is a pay table, and may have these rows
 * @property {boolean} [by_spot] it has a range for each wager
 * @property {{name: string, words: string, rows: string[]}[]} [cards] it holds side bets, which may
 *   look at these cards, the usual ones first
 * @property {boolean} [folds] a side bet may be lost by a fold
 */

/** @typedef {Rules[string]} Value */
/** @typedef {(value: Value, rows: Api["ReadRow"][], felt: Felt) => void} Show */

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {Show} show replace what it holds
 * @property {Show} [echo] say how its own text was read
 * @property {boolean} [follows] it is shown again whenever any rule changes
 * @property {(value: Value) => void} unread hold a value that the server has not accepted
 * @property {(message: string) => void} blame with an empty message once all is well
 * @property {(edges: Api["Edge"][] | null, notes: string[]) => void} [price] null while they are awaited
 * @property {(own: Value, added: Value) => Value} [merge] where a preset adds to the user's value
 * @property {(own: Value, merged: Value) => boolean} [replaces] whether any of that value was lost
 */

/** @typedef {(schema: RuleSchema, set: (value: Value) => void) => Control} MakeControl */

export const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

let ids = 0;
const newId = () => `rule-${++ids}`;

/**
 * A place for a refusal, which is also part of the description of some inputs.
 * @param {HTMLElement} input
 * @param {HTMLElement[]} hints
 */
function errorOf(input, ...hints) {
  const error = h("p", { class: "error", "aria-live": "polite" });
  const ids = [error, ...hints].map((part) => Object.assign(part, { id: newId() }).id);
  input.setAttribute("aria-describedby", ids.join(" "));
  const blame = (/** @type {string} */ message) => {
    input.ariaInvalid = String(Boolean(message));
    fill(error, message);
  };
  return { error, blame };
}

/**
 * @param {RuleSchema} schema
 * @param {HTMLElement} input
 * @param {HTMLElement} label
 * @param {HTMLElement} [read]
 */
function labelled(schema, input, label, read) {
  const help = h("p", { class: "help" }, schema.description);
  const { error, blame } = errorOf(input, help);
  const apart = !label.contains(input) && input;
  return { element: h("div", { class: "field" }, label, apart, read, error, help), blame };
}

/** @type {MakeControl} */
function text(schema, set) {
  const input = h("input", { id: newId(), ...VERBATIM, oninput: () => set(input.value) });
  const read = h("p", { class: "read" });
  const show = (/** @type {Value} */ value) => {
    input.value = String(value);
    fill(read);
  };
  const { element, blame } = labelled(
    schema,
    input,
    h("label", { for: input.id }, schema.title),
    read,
  );
  input.addEventListener("input", () => fill(read));
  return {
    element,
    blame,
    show,
    unread: show,
    echo: (value) => fill(read, String(value) !== input.value.trim() && `Read as ${value}.`),
  };
}

/** @type {MakeControl} */
function menu(schema, set) {
  const options = (schema.enum ?? []).map((value, place) =>
    h("option", { value: String(value) }, capitalised(schema.enum_words?.[place] ?? String(value))),
  );
  const select = h("select", { id: newId(), onchange: () => set(select.value) }, ...options);
  const show = (/** @type {Value} */ value) => {
    select.value = String(value);
  };
  const label = h("label", { for: select.id }, schema.title);
  return { ...labelled(schema, select, label), show, unread: show };
}

/**
 * @param {string} title
 * @param {(on: boolean) => void} set
 */
export function switchFor(title, set) {
  const input = h("input", { type: "checkbox", role: "switch" });
  input.onchange = () => set(input.checked);
  return { input, label: h("label", { class: "check" }, input, title) };
}

/** @type {MakeControl} */
function yesOrNo(schema, set) {
  const { input, label } = switchFor(schema.title, set);
  const show = (/** @type {Value} */ value) => {
    input.checked = value === true;
    input.indeterminate = typeof value !== "boolean";
  };
  return { ...labelled(schema, input, label), show, unread: show };
}

/** A box that takes a whole pay table, and grows a little to show it. */
export function wholeTable() {
  const whole = h("textarea", {
    ...VERBATIM,
    rows: 1,
    placeholder: "Paste or type the whole table",
    "aria-label": "Whole pay table",
  });
  /** @param {string} table */
  function hold(table) {
    whole.value = table;
    whole.rows = Math.min(3, table.split("\n").length);
  }
  return { whole, hold };
}

/**
 * A paste of more than one row's odds takes the table's place, wherever the cursor is.
 * @param {HTMLTextAreaElement} whole
 */
export function pasteInto(whole) {
  return (/** @type {Event} */ event) => {
    const pasted = /** @type {ClipboardEvent} */ (event).clipboardData?.getData("text") ?? "";
    if (!pasted.trim().includes("\n") && (pasted.match(/\d+(,\d{3})*/g) ?? []).length <= 2) return;
    event.preventDefault();
    whole.value = pasted.trim();
    whole.dispatchEvent(new Event("input"));
  };
}

/**
 * A row for each hand, as on the felt, under a box that takes the whole table at once.
 * @type {MakeControl}
 */
function payTable(schema, set) {
  const { whole, hold } = wholeTable();
  const { error, blame } = errorOf(whole);
  const list = h("div", { class: "rows" });
  /** @type {{name: string, input: HTMLInputElement, unit: HTMLElement}[]} */
  let rows = [];

  function typeRows() {
    hold("");
    const given = rows.filter(({ input }) => input.value.trim());
    set(given.map(({ name, input }) => `${name} = ${input.value}`).join("\n"));
  }

  whole.oninput = () => {
    if (!whole.value.trim()) return typeRows();
    hold(whole.value);
    list.ariaBusy = "true";
    set(whole.value);
  };

  /** @param {string} name */
  function row(name) {
    const [id, unit] = [newId(), h("span", { class: "unit" })];
    const input = h("input", { id, ...VERBATIM, inputmode: "decimal", oninput: typeRows });
    input.addEventListener("input", () => fill(unit, "to 1"));
    input.onfocus = () => input.select();
    input.setAttribute("aria-describedby", error.id);
    list.append(h("div", {}, h("label", { for: id }, capitalised(name)), input, unit));
    return { name, input, unit };
  }

  /** @param {Api["ReadRow"][]} read */
  function annotate(read) {
    for (const { name, input, unit } of rows) {
      const { figure, odds } = read.find((each) => each.name === name) ?? {};
      const plain = odds?.endsWith(" to 1") && [figure, ""].includes(input.value.trim());
      input.placeholder = figure ?? "none";
      const echo = odds === input.value.trim() ? "" : `= ${odds}`;
      fill(unit, plain ? "to 1" : odds ? echo : input.value && "to 1");
    }
    list.ariaBusy = "false";
  }

  /** @param {Api["ReadRow"][]} read */
  function print(read) {
    const names = schema.rows?.length ? schema.rows : read.map(({ name }) => name);
    if (String(names) !== String(rows.map(({ name }) => name))) {
      fill(list);
      rows = names.map(row);
    }
    for (const { name, input } of rows) {
      input.value = read.find((each) => each.name === name)?.figure ?? "";
    }
    annotate(read);
  }

  return {
    element: h("div", { class: "pay-table", onpaste: pasteInto(whole) }, whole, error, list),
    blame,
    show(_, read) {
      hold("");
      print(read);
    },
    echo: (_, read) => (whole.value ? print(read) : annotate(read)),
    unread(value) {
      hold(String(value));
      print([]);
    },
  };
}

/**
 * A range for each wager. A blank one leaves it the table's limits.
 * @type {MakeControl}
 */
function ranges(schema, set) {
  const list = h("div", { class: "ranges" });
  const help = h("p", { class: "help" }, "Least and most, like 1..100. Blank keeps the table's.");
  const error = h("p", { id: newId(), class: "error", "aria-live": "polite" });
  /** @type {Map<string, HTMLInputElement>} by the wager's name */
  const inputs = new Map();

  function oninput() {
    const given = [...inputs].filter(([, input]) => input.value.trim());
    set(given.map(([name, { value }]) => (name ? `${name}=${value}` : value)).join("; ") || "none");
  }

  /**
   * @param {string} name
   * @param {string} title
   */
  function row(name, title) {
    const input = h("input", { ...VERBATIM, oninput, "aria-describedby": error.id });
    list.append(h("label", {}, title, input));
    inputs.set(name, input);
    return input;
  }

  /** @type {(keepText: boolean) => Show} */
  const print = (keepText) => (_, read, felt) => {
    const same = String([...inputs.keys()]) === String(read.map(({ name }) => name));
    if (!same) {
      inputs.clear();
      fill(list);
    }
    for (const { name, figure, odds } of read) {
      const title = felt.spots.find((spot) => spot.name === name)?.title ?? capitalised(name);
      const input = inputs.get(name) ?? row(name, `${title} limits`);
      if (!(same && keepText)) input.value = figure;
      input.placeholder = odds;
    }
  };
  return {
    element: h("div", { class: "field" }, schema.title, list, error, help),
    follows: true,
    blame: (message) => fill(error, message),
    show: print(false),
    echo: print(true),
    unread(value) {
      inputs.clear();
      fill(list);
      row("", "As given").value = String(value);
    },
  };
}

/**
 * A bet that a table need not offer. Switched off and on again, it comes back as it was.
 * @param {RuleSchema} schema
 * @param {(value: Value) => void} set
 * @param {Value} usual what it is when first switched on
 * @param {MakeControl} make
 * @returns {Control}
 */
function switched(schema, set, usual, make) {
  let last = usual;
  let typed = false; // whether the value came from the inner control, and not from the switch
  const inner = make({ ...schema, title: "Amount" }, (value) => {
    [last, typed] = [value, true];
    set(value);
  });
  const { input, label } = switchFor(schema.title, (on) => {
    typed = false;
    element.classList.toggle("off", !on);
    set(on ? last : "none");
  });
  const element = h("div", { class: "switched" }, label, inner.element);

  /** @param {"show" | "echo" | "unread"} how */
  const passOn =
    (how) =>
    (/** @type {Value} */ value, /** @type {any[]} */ ...read) => {
      input.checked = value !== "none";
      element.classList.toggle("off", !input.checked);
      if (input.checked) last = value;
      inner[how === "echo" && !typed ? "show" : how]?.(value, read[0], read[1]);
    };
  const [show, echo, unread] = [passOn("show"), passOn("echo"), passOn("unread")];
  return { element, blame: inner.blame, show, echo, unread };
}

/**
 * @param {RuleSchema} schema
 * @param {Value} standard
 * @param {(value: Value) => void} set called on every keystroke
 */
export function controlFor(schema, standard, set) {
  if (schema.enum) return menu(schema, set);
  if (schema.type === "boolean") return yesOrNo(schema, set);
  if (schema.by_spot) return ranges(schema, set);
  const make = schema.rows ? payTable : text;
  const usual = standard === "none" ? schema.examples?.[0] : standard;
  if (schema.optional && usual) return switched(schema, set, usual, make);
  const control = make(schema, set);
  if (schema.rows) control.element.prepend(h("p", { class: "title" }, schema.title));
  return control;
}
