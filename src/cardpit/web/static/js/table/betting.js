// The chips that the player is putting down, before they are sent as a bet.

import { betsOf, hundredths, shown, stakesOf } from "../common/amounts.js";
import { api, messageOf } from "../common/api.js";
import { byId, fill, h, redraw } from "../common/dom.js";
import { rack, stack } from "../felt/chips.js";
import { sound } from "../felt/sound.js";

/**
 * @param {string} text
 * @returns {Promise<number | string>} the amount, or why it is not one
 */
async function readAmount(text) {
  try {
    const stake = text ? hundredths(await api(`/amount?${new URLSearchParams({ text })}`)) : 0;
    return stake < 0 ? "A bet must be more than zero." : stake;
  } catch (error) {
    return messageOf(error);
  }
}

/**
 * A stake in whole chips stays in whole chips.
 * @param {number} stake in hundredths
 */
function halved(stake) {
  const unit = stake % 100 ? 1 : 100;
  return Math.floor(stake / unit / 2) * unit;
}

export class Betting {
  /** @type {Stakes} */
  stakes = {};
  /** @type {Stakes[]} */
  #earlier = [];
  /** The main spot began with the least bet, which the page put there and the player did not. */
  #suggested = false;
  #chip = 0;
  #wager;
  #view;
  #on;
  #amount = byId("amount", HTMLInputElement);
  /**
   * The server reads a typed amount, and whatever is done next must wait for its answer.
   * @type {(() => void | Promise<void>)[]}
   */
  #edits = [];
  /** Deal has been tapped, and the stakes are on their way. */
  #held = false;
  /** A link's bets stand in for the last ones, until a bet is sent. @type {Record<string, string> | null} */
  #brought = null;

  /**
   * @param {TableView} view
   * @param {{changed: () => void, problem: (message: string) => void}} on
   */
  constructor(view, on) {
    this.#view = view;
    this.#on = on;
    this.#wager = view.felt.spots[0].name;
    this.#start({});
    byId("undo").onclick = () =>
      this.#inTurn(() => this.#set(this.#earlier.pop() ?? this.stakes, false));
    byId("half").onclick = () => this.#inTurn(() => this.#scale(halved));
    byId("double").onclick = () => this.#inTurn(() => this.#scale((stake) => 2 * stake));
    byId("max").onclick = () => this.#inTurn(() => this.#betMost());
    byId("clear").onclick = () => this.#replace({});
    byId("repeat").onclick = () => this.#replace(this.#lastBets());
    this.#amount.onfocus = () => this.#amount.select();
    this.#amount.onchange = () => this.#readTyped();
  }

  /** @param {TableView} view */
  update(view) {
    const rulesChanged = JSON.stringify(view.felt.rules) !== JSON.stringify(this.#view.felt.rules);
    const played = view.round !== this.#view.round && view.last?.seats.some((seat) => seat.yours);
    const { round } = this.#view;
    this.#view = view;
    if (view.round !== round) this.#hold(false);
    if (rulesChanged || played) this.repeatNext();
    this.#draw();
  }

  /** @param {Record<string, unknown>} bets from a link, as the API spells amounts */
  startWith(bets) {
    const amounts = Object.entries(bets)
      .filter(([, bet]) => /^\d{1,12}(\.\d\d?)?$/.test(String(bet)))
      .map(([wager, bet]) => [wager, Number(bet).toFixed(2)]);
    if (amounts.length) this.#brought = Object.fromEntries(amounts);
    this.repeatNext();
  }

  /** Have the last bets ready to go down again. */
  repeatNext() {
    this.#start(this.#lastBets());
  }

  /** @param {string} wager */
  tap(wager) {
    this.#inTurn(() => this.#addChip(wager));
  }

  /** @param {string} wager */
  #addChip(wager) {
    const { [wager]: stake = 0, ...others } = this.stakes;
    const takenBack = stake && this.#spot(wager)?.amount;
    if (!this.#spot(wager)?.amount) this.#wager = wager;
    const untouched = this.#suggested && this.#earlier.every((then) => then[wager] === stake);
    const raised = untouched && this.#chip > stake ? this.#chip : stake + this.#chip;
    this.#set(takenBack ? others : { ...others, [wager]: this.#within(wager, raised) });
  }

  /** @param {(stake: number) => number} change made to every stake, within its spot's limits */
  #scale(change) {
    const stakes = Object.entries(this.stakes);
    this.#set(Object.fromEntries(stakes.map(([name, n]) => [name, this.#within(name, change(n))])));
  }

  /** The house says how much the chosen spot can take, since it knows what must be held back. */
  async #betMost() {
    const [wager, edits] = [this.#wager, this.#edits];
    try {
      const asked = { wager, bets: betsOf(this.stakes) };
      const most = await api(`/tables/${this.#view.id}/most-bet`, asked);
      if (edits === this.#edits) this.#set({ ...this.stakes, [wager]: hundredths(most) });
    } catch (error) {
      this.#on.problem(messageOf(error));
    }
  }

  /**
   * The stakes, once every edit so far has been made. Null if an amount could not be read.
   * @returns {Promise<Stakes | null>}
   */
  settled() {
    // An amount that could not be read is tried again: the fault may have been the network's.
    if (this.#amount.ariaInvalid === "true") this.#readTyped();
    return new Promise((resolve) => {
      this.#amount.blur();
      this.#queue(() => resolve(this.#amount.ariaInvalid === "true" ? null : this.stakes));
    });
  }

  /**
   * Take no edit while a bet is on its way, or the felt would show chips that were not staked.
   * @param {Promise<void>} sent
   */
  async holdUntil(sent) {
    const { round } = this.#view;
    this.#brought = null;
    this.#hold(true);
    await sent;
    if (this.#view.round === round) this.#hold(false);
  }

  /** @param {boolean} held */
  #hold(held) {
    this.#held = this.#amount.readOnly = held;
    byId("bets").classList.toggle("held", held);
  }

  /** @param {() => void | Promise<void>} edit */
  #inTurn(edit) {
    if (this.#held) return;
    // A phone leaves the field focused when a button is tapped. This has what it holds read first.
    this.#amount.blur();
    this.#queue(edit);
  }

  /** @param {Stakes} stakes in place of anything typed, so they need not wait for its answer */
  #replace(stakes) {
    if (this.#held) return;
    this.#amount.blur();
    this.#edits = [];
    this.#set(stakes);
  }

  /** @param {() => void | Promise<void>} edit made at once, unless others are waiting */
  async #queue(edit) {
    const edits = this.#edits;
    if (edits.push(edit) > 1) return;
    while (edits.length && edits === this.#edits) {
      const reading = edits[0]();
      if (reading) await reading;
      edits.shift();
    }
    this.#draw();
  }

  /** @param {string} wager */
  #spot(wager) {
    return this.#view.felt.spots.find((spot) => spot.name === wager);
  }

  /**
   * @param {string} wager
   * @param {number} stake
   */
  #within(wager, stake) {
    const { min_bet, max_bet } = this.#spot(wager) ?? this.#view.felt;
    const set = this.#spot(wager)?.amount;
    return Math.min(Math.max(stake, hundredths(set ?? min_bet)), hundredths(set ?? max_bet));
  }

  #lastBets() {
    const last = stakesOf(this.#brought ?? this.#view.you.last_bets);
    const offered = Object.entries(last).filter(([wager]) => this.#spot(wager));
    return Object.fromEntries(offered.map(([wager, stake]) => [wager, this.#within(wager, stake)]));
  }

  /** @param {Stakes} stakes with none, the least bet goes on its spot */
  #start(stakes) {
    const { spots } = this.#view.felt;
    this.#suggested = !Object.keys(stakes).length;
    this.stakes = this.#suggested ? { [spots[0].name]: this.#within(spots[0].name, 0) } : stakes;
    this.#earlier = [];
    if (!this.#spot(this.#wager)) this.#wager = spots[0].name;
    this.#draw();
  }

  /**
   * @param {Stakes} stakes
   * @param {boolean} undoable
   */
  #set(stakes, undoable = true) {
    if (undoable) this.#earlier.push(this.stakes);
    this.stakes = stakes;
    this.#amount.removeAttribute("aria-invalid");
    sound("chip");
    this.#draw();
    this.#on.changed();
  }

  #readTyped() {
    const [text, edits] = [this.#amount.value.trim(), this.#edits];
    this.#queue(async () => {
      const wager = this.#wager;
      const stake = await readAmount(text);
      if (edits !== this.#edits) return;
      const { [wager]: _, ...others } = this.stakes;
      if (typeof stake === "number")
        return this.#set(stake ? { ...others, [wager]: stake } : others);
      this.#amount.setAttribute("aria-invalid", "true");
      this.#on.problem(stake);
    });
  }

  #draw() {
    const spots = this.#view.felt.spots.filter((spot) => !spot.amount);
    const limits = spots.flatMap((spot) => [spot.min_bet, spot.max_bet]).map(hundredths);
    const values = rack(Math.min(...limits), Math.max(...limits));
    if (!values.includes(this.#chip)) this.#chip = values[1] ?? values[0];
    redraw(byId("rack"), values, () =>
      values.map((value) => {
        const onchange = () => {
          this.#chip = value;
        };
        const choice = { type: "radio", name: "chip", checked: value === this.#chip, onchange };
        return h(
          "label",
          {},
          h("input", { ...choice, "aria-label": `Chip of ${shown(value)}` }),
          stack(value),
        );
      }),
    );
    fill(
      byId("amount-label"),
      this.#spot(this.#wager)?.title,
      h("span", { class: "unseen" }, " amount"),
    );
    const typing = document.activeElement === this.#amount || this.#amount.ariaInvalid === "true";
    if (!typing && !this.#edits.length)
      this.#amount.value = this.stakes[this.#wager] ? shown(this.stakes[this.#wager]) : "";
    byId("undo").ariaDisabled = String(!this.#earlier.length);
    byId("repeat").ariaDisabled = String(!Object.keys(this.#lastBets()).length);
  }
}
