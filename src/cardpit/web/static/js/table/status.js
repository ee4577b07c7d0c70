// What the player can do just now, and the words that say so.

import { shown } from "../common/amounts.js";
import { capitalised, h } from "../common/dom.js";
import { aside, slip, spoken } from "../felt/slip.js";
import { question } from "./choices.js";

/** @typedef {"closed" | "watching" | "choosing" | "waiting" | "broke" | "result" | "betting"} Mode */

/** @param {Api["SeatView"]} seat */
export function hasBet(seat) {
  return Object.keys(seat.bets).length > 0;
}

/**
 * @param {TableView} view
 * @param {boolean} aftermath the last round still lies on the felt
 * @returns {Mode}
 */
export function modeOf({ phase, paused, you, seats }, aftermath) {
  if (phase === "closed") return "closed";
  if (you.chair === null) return "watching";
  if (you.choices.length) return "choosing";
  if (phase === "choosing" || paused || seats.some((seat) => seat.yours && hasBet(seat)))
    return "waiting";
  if (you.may_top_up) return "broke";
  return aftermath ? "result" : "betting";
}

/**
 * @param {string} headline
 * @param {(string | Node | false)[]} rest
 */
function say(headline, ...rest) {
  return [h("p", { class: "headline" }, `${headline} `), h("p", { class: "reason" }, ...rest)];
}

/** @param {TableView} view */
function awaited({ phase, seats }) {
  const late = seats.filter((seat) =>
    phase === "choosing" ? seat.deciding : !(hasBet(seat) || seat.away || seat.computer),
  );
  const names = new Intl.ListFormat("en-GB").format(late.map((seat) => `\u2068${seat.name}\u2069`));
  return names && `Waiting for ${names} to ${phase === "choosing" ? "choose" : "bet"}.`;
}

/**
 * @param {TableView} view
 * @param {Mode} mode
 * @param {boolean} aftermath
 */
export function statusOf(view, mode, aftermath) {
  const { felt, you, last, night } = view;
  const own = view.seats.find((seat) => seat.yours);
  if (mode === "choosing" && own) {
    const pays = felt.track.find((stop) => stop.kind === own.kind)?.pays;
    const hand = pays
      ? `${capitalised(own.description ?? "")} pays ${pays}.`
      : `Your hand: ${own.description}.`;
    return say(hand, aside(`${capitalised(spoken(own.cards))}.`), question(you.choices));
  }
  if (view.paused && mode !== "closed")
    return say("The table is paused.", "The opener will start it again.");
  if (aftermath && last) return slip(felt, last);
  if (mode === "closed") return say(night ? "The games night is over." : "This table has closed.");
  if (mode === "watching")
    return say("You are watching.", awaited(view) || "Nobody is playing yet.");
  if (mode === "broke")
    return say("You are out of chips.", `Go back to ${shown(view.full_stack)} to play on.`);
  if (mode === "waiting" && own) {
    const chosen = own.choice ? `You ${own.choice}.` : "Your bets are down.";
    return say(hasBet(own) ? chosen : "You join the next round.", awaited(view));
  }
  if (own?.away) return say("You are sitting out.", "Put down a chip to come back in.");
  return say("Place your bets.", "Pick a chip and tap a spot, or type an amount.");
}
