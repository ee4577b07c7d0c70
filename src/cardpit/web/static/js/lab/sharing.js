// Sharing the lab's work: its address as a link, and its rules as a file.

import { api, messageOf } from "../common/api.js";
import { copy } from "../common/copying.js";
import { fill, h } from "../common/dom.js";
import { save } from "../common/transport.js";
import { write } from "./inputs.js";

/** @param {HTMLElement} said */
export async function share(said) {
  write();
  const link = h("input", { readonly: true, value: location.href, "aria-label": "Link" });
  const words = h("p", { class: "help" });
  fill(said, link, words);
  fill(words, await copy(link));
}

/**
 * @param {HTMLElement} said
 * @param {string} game
 * @param {Rules} rules
 */
async function saveRules(said, game, rules) {
  try {
    /** @type {Api["RulesFile"]} */
    const { name, text } = await api(`/games/${game}/file`, { rules });
    save(new Blob([text], { type: "application/toml" }), name);
    const command = h("code", {}, `cardpit odds ${game} --rules ${name}`);
    fill(said, h("p", { class: "help" }, "Any command takes the file, as in ", command));
  } catch (error) {
    fill(said, h("p", { class: "error" }, messageOf(error)));
  }
}

/**
 * Give life to each pair of buttons for sharing and saving.
 * @param {string} game
 * @param {() => Rules} rules
 * @returns {() => void} takes away a link that no longer holds what is typed
 */
export function offerSharing(game, rules) {
  const saids = [...document.querySelectorAll(".sharing")].map((place) => {
    const said = h("div", { class: "stack", "aria-live": "polite" });
    const [link, file] = place.querySelectorAll("button");
    link.onclick = () => share(said);
    file.onclick = () => saveRules(said, game, rules());
    place.after(said);
    return said;
  });
  return () => {
    for (const said of saids) fill(said);
  };
}
