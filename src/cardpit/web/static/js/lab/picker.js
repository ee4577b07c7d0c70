// Picking cards by tapping them.

import { byId, fill, h, svg } from "../common/dom.js";
import { cardName, RANKS, SUITS } from "../felt/cards.js";

const dialog = byId("picker", HTMLDialogElement);

/**
 * It closes by itself once `count` are picked. Done, with none picked, empties the hand.
 * @param {string} title
 * @param {number} count
 * @param {string[] | null} taken cards that are elsewhere, or null where only ranks matter
 * @param {(text: string) => void} changed
 */
export function pick(title, count, taken, changed) {
  /** @type {string[]} */
  const picked = [];

  /**
   * @param {string} rank
   * @param {string} suit empty if it does not matter
   */
  function face(rank, suit) {
    const shown = rank.replace("T", "10");
    const box = { viewBox: "-11 -11 22 22", "aria-hidden": "true" };
    const button = h(
      "button",
      {
        type: "button",
        class: SUITS[suit]?.red && "red",
        disabled: taken?.includes(rank + suit),
        "aria-label": suit ? cardName(rank + suit) : null,
      },
      shown,
      suit && svg("svg", box, svg("path", { d: SUITS[suit].path })),
    );
    button.onclick = () => {
      const place = suit ? picked.indexOf(shown + suit) : -1; // a rank alone may come again
      if (place < 0) picked.push(shown + suit);
      else picked.splice(place, 1);
      button.ariaPressed = String(button.classList.toggle("picked", place < 0));
      changed(picked.join(" "));
      if (picked.length === count) dialog.close();
    };
    return button;
  }

  const suits = (taken ? [..."shcd"] : [""]).map((suit) =>
    h("div", {}, ...[...RANKS].reverse().map((rank) => face(rank, suit))),
  );
  fill(byId("picker-title"), title);
  fill(byId("faces"), ...suits);
  byId("picked").onclick = () => {
    changed(picked.join(" "));
    dialog.close();
  };
  dialog.showModal();
}
