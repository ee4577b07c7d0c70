// The lab's inputs. They live in the address, so that a link shares the question, and the server
// reads and judges what is typed in them.

import { addressOf, here, hrefOf, rewrite } from "../common/address.js";
import { shown } from "../common/amounts.js";
import { fill, h } from "../common/dom.js";
import { after } from "../common/screen.js";
import { switchFor } from "../rules/controls.js";

const SETTLE_MS = 350; // Safari allows only so many changes of address

export let inputs = new URLSearchParams();
let cancelWrite = () => {};

export function readInputs() {
  inputs = here().searchParams;
}

/**
 * @param {string} key
 * @param {string | null} value null for one that need not be said
 */
export function keep(key, value) {
  if (value === null) inputs.delete(key);
  else inputs.set(key, value);
  cancelWrite();
  cancelWrite = after(SETTLE_MS, write);
}

export function write() {
  const query = String(inputs);
  rewrite(`${here().pathname}${query && "?"}${query}${location.hash}`);
}

/**
 * Each game has inputs of its own. Going to another game and back finds them as they were left.
 * @param {string} path of this game's lab
 * @param {Iterable<HTMLAnchorElement>} links to each game's
 */
export function keepAcrossGames(path, links) {
  for (const link of links) {
    link.onclick = () => {
      write();
      const { pathname } = addressOf(link.href);
      let kept = "";
      try {
        sessionStorage.setItem(path, here().search);
        kept = sessionStorage.getItem(pathname) ?? "";
      } catch {
        // Storage is blocked or full. The browser's Back still has these inputs.
      }
      link.href = hrefOf(pathname + kept + location.hash);
    };
  }
}

/**
 * @typedef {object} Field
 * @property {string} name as the server names it in a refusal
 * @property {string} [key] in the address, if that is not its name
 * @property {string} title
 * @property {string | null} [stake] the one amount that it takes, which makes it a switch
 * @property {string} [usual]
 * @property {string} [help]
 * @property {string} [placeholder]
 * @property {boolean} [words] it takes more than a number
 */

/** @param {Omit<Field, "title">} field */
export function typed({ name, key = name, usual = "" }) {
  return inputs.get(key) ?? usual;
}

/** @param {Field[]} fields */
export function values(fields) {
  return Object.fromEntries(fields.map((field) => [field.name, typed(field)]));
}

export class Fields {
  /** @type {Map<string, {name: string, input: HTMLInputElement, error: HTMLElement}>} by key */
  #fields = new Map();
  #form;
  #changed;
  /** For a refusal that is about no one field. */
  problem = h("p", { class: "error", role: "alert" });

  /**
   * @param {HTMLElement} form
   * @param {() => void} changed
   */
  constructor(form, changed) {
    this.#form = form;
    this.#changed = changed;
    form.onsubmit = (event) => event.preventDefault();
  }

  /** @param {Field} field */
  make(field) {
    const { name, key = name, title, usual = "", help, placeholder, words, stake } = field;
    const id = `${this.#form.id}-${key}`;
    const error = h("p", { id: `${id}-error`, class: "error", "aria-live": "polite" });
    const set = (/** @type {string} */ text) => {
      keep(key, text === usual ? null : text);
      this.#changed();
    };
    if (stake) {
      const { input, label } = switchFor(`Bet ${shown(stake)} on ${title}`, (on) =>
        set(on ? stake : ""),
      );
      input.checked = /[^ 0]/.test(typed(field)); // the server refuses any amount but the stake
      input.setAttribute("aria-describedby", error.id);
      this.#fields.set(key, { name, input, error });
      return h("div", { class: "field rules" }, label, error);
    }
    const input = h("input", {
      id,
      placeholder,
      value: typed(field),
      inputmode: !words && "decimal",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      "aria-describedby": `${id}-error${help ? ` ${id}-help` : ""}`,
      oninput: () => set(input.value),
    });
    this.#fields.set(key, { name, input, error });
    const hint = help && h("p", { id: `${id}-help`, class: "help" }, help);
    return h("div", { class: "field" }, h("label", { for: id }, title), input, error, hint);
  }

  /**
   * Fill a field as if it had been typed.
   * @param {string} name
   * @param {string} text
   */
  type(name, text) {
    const input = this.#fields.get(name)?.input;
    if (input) Object.assign(input, { value: text }).dispatchEvent(new Event("input"));
  }

  /** @param {{field: string | null, message: string} | null} refusal */
  blame(refusal) {
    let placed = false;
    for (const { name, input, error } of this.#fields.values()) {
      const own = name === refusal?.field && input.isConnected;
      input.ariaInvalid = String(own);
      fill(error, own && refusal?.message);
      if (own) input.closest("details")?.setAttribute("open", "");
      placed ||= own;
    }
    fill(this.problem, !placed && refusal?.message);
  }
}
