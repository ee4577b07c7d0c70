// A form for a game's house rules, built from their schema. The server reads and judges the values.

import { fill, h } from "./dom.js";

/**
 * @typedef {object} RuleSchema
 * @property {string} title
 * @property {string} description
 * @property {string} type
 * @property {string[]} [enum]
 * @property {string[]} [examples]
 */

let forms = 0;

export class RulesForm {
  /** @type {Map<string, {input: HTMLInputElement | HTMLSelectElement, error: HTMLElement}>} */
  #fields = new Map();
  #id = `rules-${++forms}`;
  #game;
  #preset;

  /**
   * @param {Api["GameEntry"]} game
   * @param {() => void} changed called on every keystroke
   */
  constructor(game, changed) {
    this.#game = game;
    const options = game.presets.map(({ name, description }) =>
      h("option", { value: name }, description),
    );
    this.#preset = h(
      "select",
      {},
      ...options,
      h("option", { value: "", hidden: true }, "Your own rules"),
    );
    this.#preset.addEventListener("change", () => {
      this.rules = game.presets[this.#preset.selectedIndex].rules;
      changed();
    });
    const schemas = /** @type {Record<string, RuleSchema>} */ (game.rules_schema.properties);
    /** The preset chooser and the rules are apart, so that a page can fold the rules away. */
    this.preset = h("label", { class: "field" }, "Preset", this.#preset);
    this.fields = h(
      "div",
      { class: "fields" },
      ...Object.entries(schemas).map((rule) => this.#field(...rule)),
    );
    this.fields.addEventListener("input", () => {
      this.#matchPreset();
      changed();
    });
    this.rules = {};
  }

  /** @returns {Rules} */
  get rules() {
    const values = [...this.#fields].map(([key, { input }]) => [
      key,
      input instanceof HTMLInputElement && input.type === "checkbox" ? input.checked : input.value,
    ]);
    return Object.fromEntries(values);
  }

  /** Any rule left out goes back to standard. */
  set rules(rules) {
    for (const [key, { input }] of this.#fields) {
      const value = String(rules[key] ?? this.#game.presets[0].rules[key]);
      if (input instanceof HTMLInputElement && input.type === "checkbox")
        input.checked = value === "true";
      else input.value = value;
    }
    this.#matchPreset();
  }

  /** The rules that differ from standard. */
  get changes() {
    const standard = this.#game.presets[0].rules;
    const changed = Object.entries(this.rules).filter(
      ([key, value]) => `${value}` !== `${standard[key]}`,
    );
    return Object.fromEntries(changed);
  }

  /**
   * Put a refusal beside its field, or with null clear them all.
   * @param {{field: string | null, message: string} | null} refusal
   * @returns {boolean} whether it was about one of these fields
   */
  blame(refusal) {
    for (const [key, { input, error }] of this.#fields) {
      const message = key === refusal?.field ? refusal.message.replace(`${key}: `, "") : "";
      input.setAttribute("aria-invalid", String(Boolean(message)));
      fill(error, message);
    }
    return this.#fields.has(refusal?.field ?? "");
  }

  #matchPreset() {
    const rules = Object.entries(this.rules);
    const match = this.#game.presets.find((preset) =>
      rules.every(([key, value]) => `${value}` === `${preset.rules[key]}`),
    );
    this.#preset.value = match?.name ?? "";
  }

  /**
   * @param {string} key
   * @param {RuleSchema} schema
   */
  #field(key, schema) {
    const id = `${this.#id}-${key}`;
    const shared = { id, name: key, "aria-describedby": `${id}-error ${id}-help` };
    const typed = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    const input = schema.enum
      ? h("select", shared, ...schema.enum.map((option) => h("option", {}, option)))
      : h("input", { ...shared, ...(schema.type === "boolean" ? { type: "checkbox" } : typed) });
    const error = h("p", { id: `${id}-error`, class: "error", "aria-live": "polite" });
    const example = schema.examples ? ` For example ${schema.examples[0]}.` : "";
    this.#fields.set(key, { input, error });
    return h(
      "div",
      { class: "field" },
      schema.type === "boolean"
        ? h("label", { class: "check" }, input, schema.title)
        : h("label", { for: id }, schema.title),
      schema.type !== "boolean" && input,
      error,
      h("p", { id: `${id}-help`, class: "help" }, schema.description + example),
    );
  }
}
