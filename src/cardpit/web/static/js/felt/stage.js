// The felt. Given a scene, it deals and turns whichever cards are new, and then shows the rest.

import { capitalised, fill, h } from "../common/dom.js";
import { judgePresses } from "../common/presses.js";
import { listen } from "../common/screen.js";
import { card, colourSuits, RANKS, turn } from "./cards.js";
import { begin, flip, rest, slideIn } from "./motion.js";
import { limits, meterSigns, notice, PayTables, showMeters } from "./printing.js";
import { Seat, slots } from "./seat.js";
import { fitSlip } from "./slip.js";
import { Track } from "./track.js";

const CHAIRS = 7;
const MIDDLE = 3;

export class Stage {
  #root;
  #tap;
  #printed = "";
  #round = 0;
  /** @type {Seat[]} by chair */
  #seats = [];
  /** @type {HTMLElement[]} */
  #shared = [];
  /** @type {HTMLElement[]} */
  #later = [];
  #words = h("p", { class: "words" });
  /** @type {Track | null} */
  #track = null;
  #tables = new PayTables();

  /**
   * @param {HTMLElement} root
   * @param {(wager: string) => void} [tap] called when the player taps one of their spots
   */
  constructor(root, tap) {
    this.#root = root;
    this.#tap = tap;
    listen(window, "resize", fitSlip);
    judgePresses();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} animate
   */
  async show(scene, animate = true) {
    begin();
    this.#print(scene);
    const wanted = this.#cardsInDealingOrder(scene);
    const fresh = scene.round !== this.#round;
    this.#round = scene.round;
    for (const slot of this.#root.querySelectorAll(".slot")) {
      if (fresh || !wanted.has(slot)) slot.replaceChildren();
    }
    const dealt = [...wanted.keys()]
      .filter((slot) => !slot.firstChild)
      .map((slot) => slot.appendChild(card(null)));
    const turning = [...wanted]
      .map(([slot, code]) => ({ element: /** @type {HTMLElement} */ (slot.firstChild), code }))
      .filter(({ element, code }) => element.dataset.card !== (code ?? ""))
      .sort((a, b) => this.#turnsLast(a.element) - this.#turnsLast(b.element));

    const moving = animate && dealt.length + turning.length > 0;
    if (moving) {
      // No result, and no name of a hand, may run ahead of the cards.
      const hush = { result: null, ...(fresh && { words: "" }) };
      const seats = scene.seats.map((seat) => ({ ...seat, ...hush }));
      this.#label({ ...scene, seats, words: "", won: false, kind: fresh ? null : scene.kind });
      await slideIn(dealt, this.#root);
    }
    for (const { element, code } of turning) turn(element, code);
    if (moving) await flip(turning.map(({ element }) => element));
    this.#label(scene);
    this.#showMeters(scene);
    if (moving) await rest(this.#root);
  }

  /** @param {Scene} scene */
  #showMeters(scene) {
    for (const place of [this.#root, this.#tables.dialog]) showMeters(place, scene);
  }

  /** @param {HTMLElement} card */
  #turnsLast(card) {
    return Number(this.#later.some((slot) => slot.contains(card)));
  }

  /** @param {Scene} scene */
  #cardsInDealingOrder({ felt, seats, shared, later }) {
    const laid = [...shared];
    if (felt.later_in_gap) laid.sort((a, b) => RANKS.indexOf(a[0]) - RANKS.indexOf(b[0]));
    /** @type {Map<Element, Face>} */
    const cards = new Map(laid.map((code, n) => [this.#shared[n], code]));
    const hands = seats.map((seat) => ({
      faces: seat.cards,
      slots: this.#seats[seat.chair].slots,
    }));
    hands.push({ faces: later, slots: this.#later });
    for (let n = 0; hands.some(({ faces }) => n < faces.length); n++) {
      for (const { faces, slots } of hands) if (n < faces.length) cards.set(slots[n], faces[n]);
    }
    return cards;
  }

  /** @param {Scene} scene */
  #label(scene) {
    for (const [chair, seat] of this.#seats.entries()) {
      seat.show(scene.seats.find((each) => each.chair === chair));
    }
    const { felt, words, kind, won, seats } = scene;
    const alone = seats.length === 1 && seats[0].yours;
    if (alone !== this.#root.classList.contains("alone")) {
      this.#root.classList.toggle("alone", alone);
      this.#tables.fit();
    }
    fill(
      this.#words,
      capitalised(words) || (!felt.shared_hand && h("span", { class: "title" }, felt.later_title)),
    );
    this.#track?.mark(kind, won);
    const counted = seats.flatMap((seat) => seat.result?.counted ?? []);
    for (const each of this.#root.querySelectorAll(".card"))
      each.classList.toggle("counted", counted.includes(each.getAttribute("data-card") ?? ""));
  }

  /** @param {Scene} scene */
  #print(scene) {
    const { felt, seats } = scene;
    const own = seats.find((seat) => seat.yours)?.chair;
    const key = JSON.stringify([felt, own]);
    if (key === this.#printed) return;
    this.#printed = key;
    this.#track = felt.track.length ? new Track(felt.track, felt.emblem) : null;
    this.#shared = slots(felt.shared_hand ? felt.hand_size : 0);
    this.#later = slots(felt.later_size);
    this.#seats = Array.from(
      { length: CHAIRS },
      (_, chair) => new Seat(felt, chair === own, chair === own ? this.#tap : undefined),
    );
    // The table turns, so that the viewer always sits in the middle.
    const places = this.#seats.map((_, place) => {
      const { element } = this.#seats[(place + (own ?? MIDDLE) - MIDDLE + CHAIRS) % CHAIRS];
      element.dataset.place = String(place);
      element.style.setProperty("--place", String(place));
      return element;
    });
    const middle = [...this.#shared];
    middle.splice(felt.later_in_gap ? 1 : middle.length, 0, ...this.#later);
    const title = felt.shared_hand ? "The cards" : felt.later_title;
    this.#words.dataset.whose = title;
    this.#root.classList.toggle("shared-hand", felt.shared_hand);
    const sideBet = felt.spots.some(({ needs }) => needs.length > 0);
    this.#root.classList.toggle("named-bet", Boolean(felt.featured) && sideBet);
    this.#root.classList.toggle("watched", own === undefined);
    // Cards are sized for the longest row of them, and never wider than in a row of three.
    this.#root.style.setProperty("--cards", String(Math.max(3, middle.length, felt.hand_size)));
    document.body.dataset.game = felt.game;
    colourSuits(felt);
    this.#tables.print(scene);
    fill(
      this.#root,
      this.#tables.left,
      h(
        "div",
        { class: "dealer", role: "group", "aria-label": title },
        h("div", { class: "hand" }, ...middle),
        this.#words,
      ),
      this.#tables.right,
      h("div", { class: "band" }, this.#track?.element, ...notice(felt), meterSigns(scene)),
      h(
        "div",
        { class: "seats" },
        h("div", { class: "wing right" }, ...places.slice(0, MIDDLE)),
        places[MIDDLE],
        h("div", { class: "wing left" }, ...places.slice(MIDDLE + 1)),
      ),
      this.#tables.button,
      h("p", { class: "limits pill" }, limits(felt)),
    );
    this.#showMeters(scene);
    this.#tables.fit();
  }
}
