// Picking cards by tapping them.

import { byId, fill, h, svg } from "../common/dom.js";
import { cardName, RANKS, SUITS } from "../felt/cards.js";

/**
 * @param {string} code a card, or a rank alone where suits do not matter
 * @param {import("../common/dom.js").Attributes} attributes
 */
function face([rank, suit], attributes) {
  const box = { viewBox: "-11 -11 22 22", "aria-hidden": "true" };
  return h(
    "button",
    { type: "button", class: SUITS[suit]?.red && "red", ...attributes },
    rank.replace("T", "10"),
    suit && svg("svg", box, svg("path", { d: SUITS[suit].path })),
  );
}

const nameOf = (/** @type {string} */ code) => (code[1] ? cardName(code) : code.replace("T", "10"));

/**
 * It opens on the present cards, and closes by itself when the last is picked. Only a tap on a
 * card or on Clear changes anything.
 * @param {string} title
 * @param {number} count
 * @param {string[]} present
 * @param {string[] | null} taken cards that are elsewhere, or null where only ranks matter
 * @param {(text: string) => void} changed
 */
export function pick(title, count, present, taken, changed) {
  const dialog = byId("picker", HTMLDialogElement);
  byId("picked").onclick = () => dialog.close();
  let picked = present.map((code) => (taken ? code : code[0]));

  /** @param {string[]} cards */
  function hold(cards) {
    picked = cards;
    changed(picked.join(" ").replaceAll("T", "10"));
    if (picked.length === count) dialog.close();
    else show();
  }

  /** @param {string} code */
  function tap(code) {
    const again = taken && picked.includes(code); // a rank alone may be picked twice
    hold(again ? picked.filter((each) => each !== code) : [...picked, code]);
  }

  const suits = (taken ? [..."shcd"] : [""]).map((suit) =>
    [...RANKS].reverse().map((rank) => {
      const code = rank + suit;
      return { code, button: face(code, { "aria-label": nameOf(code), onclick: () => tap(code) }) };
    }),
  );

  function show() {
    const full = picked.length === count;
    for (const { code, button } of suits.flat()) {
      const held = picked.includes(code);
      button.ariaPressed = String(held);
      button.disabled = Boolean(taken?.includes(code)) || (full && !(taken && held));
    }
    const held = picked.map((code, place) =>
      face(code, {
        "aria-label": `Take back ${nameOf(code)}`,
        onclick: () => {
          hold(picked.filter((_, other) => other !== place));
          byId("picked").focus();
        },
      }),
    );
    const hint = full ? "Tap one to change it." : `${count - picked.length} to pick.`;
    fill(byId("held"), ...held, h("small", {}, hint));
  }

  byId("clear-picked").onclick = () => hold([]);
  fill(byId("picker-title"), title);
  fill(byId("faces"), ...suits.map((faces) => h("div", {}, ...faces.map(({ button }) => button))));
  show();
  dialog.showModal();
}
