// Asking first, before anything that costs somebody a hand or a seat.

import { shown, stakesOf } from "../common/amounts.js";
import { button, byId, fill, h, redraw } from "../common/dom.js";
import { go } from "../common/router.js";
import { listen } from "../common/screen.js";
import { hasBet, named } from "./status.js";

/**
 * @typedef {object} Warning
 * @property {string} title
 * @property {(string | false | undefined)[]} words
 * @property {Record<string, Move | string>} answers each button's move, or the address it goes to
 */

export class Warnings {
  #view;
  #act;
  #dialog = byId("confirm", HTMLDialogElement);
  /** @type {(view: TableView) => Warning | null} */
  #warning = () => null;

  /**
   * @param {TableView} view
   * @param {(move: Move) => void} act
   */
  constructor(view, act) {
    this.#view = view;
    this.#act = act;
    // The document hears of a click before the router, which listens on the window.
    listen(document, "click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a");
      if (!link || event.ctrlKey || event.metaKey || !goingElsewhere(this.#view, link.href)) return;
      event.preventDefault();
      this.ask((now) => goingElsewhere(now, link.href));
    });
  }

  /** @param {(view: TableView) => Warning | null} warning null once there is nothing to ask */
  ask(warning) {
    this.#warning = warning;
    this.#dialog.showModal();
    this.update(this.#view);
  }

  /**
   * The table goes on while a question is open, so its words must follow.
   * @param {TableView} view
   */
  update(view) {
    this.#view = view;
    const warning = this.#dialog.open && view.phase !== "closed" && this.#warning(view);
    if (!warning) return this.#dialog.close();
    fill(byId("confirm-title"), warning.title);
    const answers = Object.entries(warning.answers).map(([label, answer], place) =>
      button(label, () => this.#answer(answer), { class: place === 0 && "primary" }),
    );
    redraw(byId("confirm-body"), warning, () => [
      ...warning.words.map((words) => words && h("p", {}, words)),
      h("div", { class: "row" }, ...answers),
    ]);
  }

  /** @param {Move | string} answer */
  #answer(answer) {
    this.#dialog.close();
    if (typeof answer === "string") return go(answer);
    // After a removal the menu stays, since that is where it can be undone.
    if (answer.type !== "remove") byId("menu", HTMLDialogElement).close();
    this.#act(answer);
  }
}

/** @param {Api["SeatView"]} seat */
function staked({ bets, extra }) {
  return shown(Object.values(stakesOf({ ...bets, extra })).reduce((sum, stake) => sum + stake));
}

/** @param {TableView} view */
function houseChoice({ you }) {
  return you.choices.find((choice) => choice.by_default)?.title;
}

/**
 * @param {TableView} view
 * @param {string} address
 * @returns {Warning | null}
 */
function goingElsewhere(view, address) {
  if (view.seconds_left === null || !houseChoice(view)) return null;
  return {
    title: "It is your turn",
    words: [`The clock goes on. If it runs out, the house chooses ${houseChoice(view)} for you.`],
    answers: { "Go anyway": address },
  };
}

/**
 * @param {TableView} view
 * @returns {Warning}
 */
export function leaving(view) {
  const { you, night, phase, seats } = view;
  const own = seats.find((seat) => seat.yours && hasBet(seat));
  let hand = own && `Your bets of ${staked(own)} come back, unless the cards are dealt first.`;
  if (own && phase === "choosing") {
    const end = own.deciding ? `The house will choose ${houseChoice(view)}` : "It will be settled";
    hand = `You have a hand in play, with ${staked(own)} staked. ${end} for you.`;
  }
  return {
    title: "Leave the table?",
    words: [
      hand,
      you.opener && "You will no longer be the opener.",
      night ? "Your stack waits for you, if you come back." : "You keep your chips.",
    ],
    answers: { Leave: { type: "leave" } },
  };
}

/**
 * @param {TableView} view
 * @param {{chair: number, name: string}} guest
 * @returns {Warning | null}
 */
export function removing({ seats, phase }, { chair, name }) {
  const seat = seats.find((each) => each.chair === chair && each.name === name);
  if (!seat) return null;
  return {
    title: `Remove ${named([seat])}?`,
    words: [
      seat.deciding && "They have a hand in play. The house will choose for them, and may fold it.",
      phase === "betting" && hasBet(seat) && "Their bets go back to them.",
      !seat.computer && "They cannot sit or watch until you let them back, with their chips.",
    ],
    answers: { Remove: { type: "remove", chair, name } },
  };
}

/**
 * @param {TableView} view
 * @returns {Warning}
 */
export function ending({ night, seats, phase, closing }) {
  const deciding = named(seats.filter((seat) => seat.deciding));
  const inPlay = seats.some(hasBet);
  /** @type {Warning["answers"]} */
  const later =
    inPlay && !closing ? { "After this round": { type: "close", after_round: true } } : {};
  return {
    title: night ? "End the games night?" : "Close the table?",
    words: [
      deciding &&
        `Hands are in play. If you end it now, the house chooses for ${deciding}, and may fold.`,
      inPlay && phase === "betting" && "If you end it now, the bets that are down go back.",
      "It ends for everyone, and cannot be undone.",
    ],
    answers: { ...later, "End it now": { type: "close" } },
  };
}
