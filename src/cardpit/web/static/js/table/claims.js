// Asking for a games night's stack from another phone, answering a claim, and taking a stack back.

import { shown } from "../common/amounts.js";
import { button, byId, fill, h, redraw } from "../common/dom.js";
import { every } from "../common/screen.js";
import { sound } from "../felt/sound.js";
import { closeDialogs } from "./page.js";
import { hasBet } from "./status.js";

/** @typedef {Api["StackView"]} Stack */

/** @param {Stack} stack */
const nameOf = ({ name }) => h("b", {}, h("bdi", {}, name));

export class Claims {
  #view;
  #act;
  /** @type {number | null} the stack whose name was typed at Sit down */
  #offered = null;
  #received = 0;
  /** @type {Stack | undefined} the stack whose claim the notice is about */
  #claimed;
  #seconds = h("b", { "aria-hidden": "true" });

  /**
   * @param {TableView} view
   * @param {(move: Move) => void} act makes a move for the player
   */
  constructor(view, act) {
    this.#view = view;
    this.#act = act;
    every(500, () => this.#count());
    this.update(view);
  }

  /**
   * Call it as a view arrives: the seconds to answer do not wait for an animation.
   * @param {TableView} view
   */
  update(view) {
    const { you } = view;
    const [asked, askedBefore] = [you, this.#view.you].map((each) => each.may_answer.length);
    if (asked > askedBefore) sound("turn");
    if (asked && !this.#claimed) closeDialogs();
    this.#view = view;
    this.#received = performance.now();
    const own = this.#stack(you.stack);
    this.#claimed = own?.claimed ? own : this.#stack(you.claiming_stack ?? you.may_answer[0]);
    if (view.you.chair !== null || view.you.claiming) this.#offered = null;
    this.#draw();
  }

  /**
   * If somebody else's stack has this name, offer to ask for it, and say so.
   * @param {string} typed
   */
  offers(typed) {
    const name = typed.trim().replace(/\s+/g, " ");
    const same = (/** @type {Stack} */ stack) =>
      stack.name.localeCompare(name, "en", { sensitivity: "accent" }) === 0;
    this.#offered = this.#others().find(same)?.stack ?? null;
    this.#draw();
    return this.#offered !== null;
  }

  /** @param {number | null} [number] */
  #stack(number) {
    return this.#stacks().find(({ stack }) => stack === number);
  }

  #stacks() {
    return (this.#view.phase !== "closed" && this.#view.night?.stacks) || [];
  }

  #others() {
    return this.#stacks().filter(({ stack }) => stack !== this.#view.you.stack);
  }

  #count() {
    const passed = this.#view.paused ? 0 : (performance.now() - this.#received) / 1000;
    const left = Math.ceil((this.#claimed?.seconds_left ?? 0) - passed);
    const text = left > 0 ? ` ${left} s` : "";
    if (text !== this.#seconds.textContent) fill(this.#seconds, text);
  }

  #draw() {
    const { you } = this.#view;
    const notice = this.#notice();
    redraw(
      byId("claim"),
      notice.map((part) => part.textContent),
      () => notice,
    );
    if (this.#claimed?.approved) byId("claim").querySelector("p")?.append(this.#seconds);
    this.#count();

    // A stack that has been played, or has bets down, cannot be given up for another.
    const betting = this.#view.seats.some((seat) => seat.yours && hasBet(seat));
    const listed = betting || this.#stack(you.stack)?.played ? [] : this.#others();
    redraw(
      byId("stacks"),
      listed.map(({ stack, name, seated }) => [stack, name, seated]),
      () =>
        listed.length
          ? [
              h("h3", {}, "Were you playing on another phone?"),
              h("ul", { class: "people" }, ...listed.map((stack) => this.#row(stack))),
            ]
          : [],
    );
  }

  /** @param {Stack} stack */
  #row({ stack, name, seated }) {
    const ask = () => {
      closeDialogs();
      this.#act({ type: "claim", stack });
    };
    return h(
      "li",
      {},
      h("span", {}, h("bdi", {}, name), !seated && h("small", {}, " not seated")),
      button("This is my seat", ask, { "aria-label": `This is my seat: ${name}` }),
    );
  }

  /** @returns {HTMLElement[]} */
  #notice() {
    const { you } = this.#view;
    const claimed = this.#claimed;
    const [lost, offered] = [you.may_take_back[0], this.#offered].map((n) => this.#stack(n));
    if (!claimed) return lost ? this.#takeBack(lost) : offered ? this.#offer(offered) : [];
    if (claimed.stack === you.stack) return this.#askHolder(claimed);
    // An opener who asks for a stack is also the one to say yes.
    const answering = you.may_answer.includes(claimed.stack);
    if (claimed.stack === you.claiming_stack && (claimed.approved || !answering))
      return this.#waiting(claimed);
    return this.#askWitness(claimed);
  }

  /**
   * @param {string} label
   * @param {Stack} claimed
   * @param {boolean} agree
   */
  #answer(label, { stack }, agree) {
    const act = () => this.#act({ type: "hand-back", stack, agree });
    return button(label, act, { class: !agree && "primary" });
  }

  /** @param {Stack} own */
  #askHolder(own) {
    if (own.returning)
      return [h("p", {}, "After this round, your seat goes back to the phone that had it before.")];
    const silence = own.approved ? " It moves between rounds, unless you refuse or play on." : "";
    return [
      h("p", {}, `Another phone asks for your seat and chips.${silence}`),
      this.#answer("Refuse", own, false),
      this.#answer("Hand it over", own, true),
    ];
  }

  /** @param {Stack} claimed */
  #askWitness(claimed) {
    const name = nameOf(claimed);
    if (claimed.approved)
      return [
        h("p", {}, "The seat of ", name, " moves between rounds, unless its phone answers."),
        this.#answer("Refuse", claimed, false),
      ];
    const who = claimed.stack === this.#view.you.claiming_stack ? "This" : "Another";
    return [
      h("p", {}, `${who} phone asks for the seat of `, name, ". Is it really theirs?"),
      this.#answer("Refuse", claimed, false),
      this.#answer("Yes, it is theirs", claimed, true),
    ];
  }

  /** @param {Stack} wanted */
  #waiting(wanted) {
    const { stack, name, approved, returning } = wanted;
    const openers = this.#view.seats.some((seat) => seat.opener && seat.name === name);
    const witness = openers ? "another player" : "the opener";
    const silence = approved ? "the seat is yours between rounds" : `${witness} must say yes`;
    const words = returning
      ? ["The seat of ", nameOf(wanted), " is yours again after this round."]
      : ["The phone of ", nameOf(wanted), ` has been asked. If it stays silent, ${silence}.`];
    const withdraw = () => this.#act({ type: "claim", stack, withdraw: true });
    return [h("p", {}, ...words), button("Stop asking", withdraw)];
  }

  /** @param {Stack} lost */
  #takeBack(lost) {
    const act = () => this.#act({ type: "claim", stack: lost.stack });
    return [
      h("p", {}, "Your seat as ", nameOf(lost), " moved to another phone while you were away."),
      button("Take it back", act, { class: "primary" }),
    ];
  }

  /** @param {Stack} offered */
  #offer(offered) {
    const { stack } = offered;
    const chips = this.#view.night?.standings.find((each) => each.stack === stack)?.chips ?? "0";
    const rename = () => {
      this.offers("");
      byId("name", HTMLInputElement).select();
    };
    return [
      h("p", {}, nameOf(offered), ` is already here, with ${shown(chips)} chips. Is that you?`),
      button("Yes, ask for my seat", () => this.#act({ type: "claim", stack }), {
        class: "primary",
      }),
      button("Use another name", rename),
    ];
  }
}
