// What the player can do just now, and the words that say so.

import { hundredths, shown } from "../common/amounts.js";
import { capitalised, h } from "../common/dom.js";
import { aside, slip, spoken } from "../felt/slip.js";
import { question } from "./choices.js";
import { TELEVISION } from "./television.js";

/** @typedef {"closed" | "watching" | "choosing" | "waiting" | "out" | "broke" | "elsewhere" | "result" | "betting"} Mode */

/** @param {Api["SeatView"]} seat */
export function hasBet(seat) {
  return Object.keys(seat.bets).length > 0;
}

/**
 * @param {TableView} view
 * @param {boolean} aftermath the last round still lies on the felt
 * @returns {Mode}
 */
export function modeOf({ phase, paused, you, seats, least_round }, aftermath) {
  if (phase === "closed") return "closed";
  if (you.chair === null) return "watching";
  if (you.choices.length) return "choosing";
  if (seats.some((seat) => seat.yours && seat.out)) return "out";
  if (you.may_top_up) return "broke";
  if (phase === "choosing" || paused || seats.some((seat) => seat.yours && hasBet(seat)))
    return "waiting";
  const short = hundredths(you.available ?? "0") < hundredths(least_round);
  if (short && hundredths(you.staked_elsewhere ?? "0")) return "elsewhere";
  return aftermath ? "result" : "betting";
}

/**
 * @param {string} headline
 * @param {(string | Node | false)[]} rest
 */
function say(headline, ...rest) {
  return [h("p", { class: "headline" }, `${headline} `), h("p", { class: "reason" }, ...rest)];
}

/**
 * Names in a sentence. Each is fenced, so that one in a right-to-left script moves no other word.
 * @param {{name: string}[]} seats
 */
export function named(seats) {
  return new Intl.ListFormat("en-GB").format(seats.map(({ name }) => `\u2068${name}\u2069`));
}

/**
 * The page's title, which is all that can be seen of a tab in the background.
 * @param {TableView} view
 */
export function titleOf({ felt, you, seats, seconds_left }) {
  const timed = seconds_left !== null && seats.some((seat) => seat.yours && seat.awaited);
  const turn = you.choices.length > 0 || timed;
  return `${turn ? "Your turn · " : ""}${felt.title} · Cardpit`;
}

/** @param {TableView} view */
function awaited({ phase, paused, seats }) {
  if (paused && phase === "betting") return "";
  const late = seats.filter((seat) => seat.awaited);
  const you = late.filter((seat) => seat.yours).map(() => ({ name: "you" }));
  const names = named([...you, ...late.filter((seat) => !seat.yours)]);
  return names && `Waiting for ${names} to ${phase === "choosing" ? "choose" : "bet"}.`;
}

/**
 * @param {TableView} view
 * @param {Mode} mode
 * @param {boolean} aftermath
 */
export function statusOf(view, mode, aftermath) {
  const { felt, you, last } = view;
  const own = view.seats.find((seat) => seat.yours);
  if (mode === "choosing" && own) {
    const pays = felt.track.find((stop) => stop.kind === own.kind)?.pays;
    const hand = pays
      ? `${capitalised(own.description ?? "")} pays ${pays}.`
      : `Your hand: ${own.description}.`;
    const faceUp =
      view.dealer.length > 0 && `${felt.later_title} shows the ${spoken(view.dealer)}. `;
    return say(hand, aside(`${capitalised(spoken(own.cards))}.`), faceUp, question(you.choices));
  }
  const standing = standingOf(view, mode, own);
  // Until somebody has bet, nobody is being kept waiting.
  const waiting = view.seats.some(hasBet) && awaited(view);
  const [headline, detail] = standing ?? [];
  const more = [detail, waiting].filter(Boolean).join(" ");
  if (aftermath && last)
    return [...slip(felt, last), h("p", {}, headline && h("b", {}, `${headline} `), more)];
  if (headline) return say(headline, more);
  if (mode === "watching")
    return say(
      TELEVISION ? `Round ${view.round}.` : "You are watching.",
      awaited(view) || "Nobody is playing yet.",
    );
  if (mode === "waiting" && own) {
    const who = own.house_chose ? "The house chose to" : "You";
    const chosen = own.choice ? `${who} ${own.choice}.` : "Your bets are down.";
    return say(hasBet(own) ? chosen : "You join the next round.", awaited(view));
  }
  if (you.rule_changes.length)
    return say("The rules are new.", "Read what has changed, above, before you bet.");
  return say("Place your bets.", waiting || "Pick a chip and tap a spot, or type an amount.");
}

/**
 * What keeps the player from the next round. It is said even beside the last round's result.
 * @param {TableView} view
 * @param {Mode} mode
 * @param {Api["SeatView"] | undefined} own
 * @returns {[string, string] | null}
 */
function standingOf({ night, paused, full_stack, least_round, you, seats }, mode, own) {
  if (mode === "closed") return [night ? "The games night is over." : "This table has closed.", ""];
  if (paused) {
    const opener = named(seats.filter((seat) => seat.opener)) || "the opener";
    const resume = you.opener ? "Resume it from the Menu." : `Waiting for ${opener} to resume it.`;
    return ["The table is paused.", resume];
  }
  if (mode === "out") return ["You are out of chips.", "This games night has no rebuys."];
  if (mode === "broke")
    return [
      "You are out of chips.",
      `${night ? "Rebuy" : "Top up"} to ${shown(full_stack)} chips to play on.`,
    ];
  if (mode === "elsewhere") {
    const staked = `You have ${shown(you.staked_elsewhere ?? "0")} staked in an unfinished hand.`;
    return ["Your chips are at another table.", `${staked} Finish it to play here, or to top up.`];
  }
  const toBet = mode === "betting" || mode === "result";
  if (toBet && hundredths(you.available ?? "0") < hundredths(least_round) && !night) {
    const mend = you.opener ? "Lower the limits in the Menu." : "The opener can lower the limits.";
    return [`A round here needs ${shown(least_round)} chips.`, mend];
  }
  if (own?.away) return ["You are sitting out.", "Bet, or tap one of your spots, to come back in."];
  return null;
}
