// What has happened at the table: the latest beside the felt, all of it in a dialog, and new rules.

import { asker } from "../common/asking.js";
import { byId, h, redraw } from "../common/dom.js";
import { remember, settings } from "../common/settings.js";
import { openDialog } from "./page.js";
import { TELEVISION } from "./television.js";

const LINES = 2;
const TABLES_KEPT = 20;

/**
 * The edges take a moment to count, so they arrive after the words that they follow.
 * @param {TableView} view
 * @param {Rules} rules
 */
function edges({ felt: { game } }, rules) {
  const place = h("b", {}, " Working out the edge…");
  asker(
    `/games/${game}/rules`,
    (/** @type {Api["Priced"]} */ priced) => {
      place.textContent = ` ${priced.news}`;
    },
    (refusal) => {
      place.textContent = ` The new edge is not known yet. ${refusal.message}`;
    },
  )(rules, 0);
  return place;
}

export class News {
  #view;
  /** The number of the last event that the player has read. It outlasts the page. */
  #read = 0;

  /**
   * @param {TableView} view
   * @param {(move: Move) => void} act
   */
  constructor(view, act) {
    this.#view = view;
    // What happened before a first visit is in the list, but it is not news. A first visit with a
    // seat is a change of device, and that player may not have read this round's.
    if (view.id in settings.read) this.#read = Math.min(settings.read[view.id], this.#latest);
    else if (view.you.chair !== null)
      this.#read = view.events.filter(({ round }) => round < view.round).at(-1)?.number ?? 0;
    else this.markRead();
    byId("latest").onclick = byId("open-events").onclick = () => {
      openDialog("events");
      this.markRead();
    };
    byId("acknowledge").onclick = () => {
      this.markRead();
      act({ type: "acknowledge", rules: this.#view.felt.rules });
    };
  }

  get #latest() {
    return this.#view.events.at(-1)?.number ?? 0;
  }

  markRead() {
    this.#read = this.#latest;
    const others = Object.entries(settings.read).filter(([id]) => id !== this.#view.id);
    const kept = [...others, [this.#view.id, this.#read]].slice(-TABLES_KEPT);
    remember({ read: Object.fromEntries(kept) });
    this.draw(this.#view);
  }

  /** @param {TableView} view once its cards have been shown, so that no result is given away */
  draw(view) {
    this.#view = view;
    this.#drawLatest();
    this.#drawRuleChanges();
    if (!byId("events", HTMLDialogElement).open) return;
    const items = () =>
      [...view.events]
        .reverse()
        .map((event) => h("li", {}, h("small", {}, `Round ${event.round} `), this.#told(event)));
    redraw(byId("event-list"), view.events, () =>
      view.events.length
        ? items()
        : [h("li", {}, "Nothing has happened yet, apart from the rounds played.")],
    );
  }

  /** @param {Api["TableEvent"]} event */
  #told({ text, rules }) {
    return h("span", {}, text, rules && edges(this.#view, rules), " ");
  }

  /**
   * A seat's news stays until its next move. A watcher makes none, so theirs stays for a round,
   * unless it happened to them: it may be why they have no seat.
   */
  #drawLatest() {
    const { events, you, round, shared, night, rules_pending, shoe_ending } = this.#view;
    const inClaim = you.claiming || you.may_answer.length > 0;
    /** @type {Record<string, boolean>} kinds that are no longer so, or that another notice says */
    const needless = {
      rules: you.rule_changes.length > 0 || !shared,
      "rules-pending": !rules_pending,
      "shoe-pending": !shoe_ending,
      claim: inClaim,
      "claim-approved": inClaim || !night?.stacks.some(({ claimed }) => claimed),
    };
    // That your seat has gone is no longer so once you have one, and Take it back says it too.
    const seatToldOf = you.chair !== null || you.may_take_back.length > 0;
    const unread = events
      .filter(({ number, kind }) => number > this.#read && !needless[kind])
      .filter(({ kind, yours }) => !(kind === "seat-moved" && yours && seatToldOf))
      .filter((event) => you.chair !== null || event.yours || event.round >= round - 1);
    const yoursLast = [...unread].sort((a, b) => Number(a.yours) - Number(b.yours));
    const shown = yoursLast.slice(-LINES).sort((a, b) => a.number - b.number);
    // Nobody is at a television to ask for the rest.
    const more = TELEVISION ? 0 : unread.length - LINES;
    byId("latest").hidden = !unread.length;
    redraw(byId("latest"), unread, () => [
      ...shown.map((event) => this.#told(event)),
      more > 0 && h("small", {}, `and ${more} more`),
    ]);
  }

  /** They take the place of the chips and Deal until they have been acknowledged. */
  #drawRuleChanges() {
    const { you, felt, phase } = this.#view;
    const changes = phase === "closed" ? [] : you.rule_changes;
    document.body.classList.toggle("new-rules", changes.length > 0);
    const rows = changes.map(({ title, before, after }) =>
      h("li", {}, `${title}: was ${before}; now `, h("b", {}, after), ". "),
    );
    redraw(byId("rule-changes"), changes, () =>
      changes.length
        ? [
            h("h2", {}, "The house rules have changed"),
            h("p", {}, edges(this.#view, felt.changes)),
            h("ul", { tabindex: 0, "aria-label": "Changes" }, ...rows),
          ]
        : [],
    );
  }
}
