// The coach at the table. Every figure and sentence comes from the server's analysis.

import { betsOf } from "../common/amounts.js";
import { api, messageOf } from "../common/api.js";
import { asker } from "../common/asking.js";
import { button, byId, fill, h } from "../common/dom.js";
import { after } from "../common/screen.js";
import { settings } from "../common/settings.js";
import { fitSlip } from "../felt/slip.js";
import { dismissProblem, problem } from "./page.js";

const LONGEST_SUM_MS = 30_000;
/** A quicker answer needs no word of waiting. */
const NOTICED_MS = 400;

export class Coach {
  #path;
  #note = byId("coach");
  #thinking = h("p", {}, "The coach is working it out…");
  #subject = "";
  #warnedOf = "";
  #price;

  /** @param {string} path the table's, in the API */
  constructor(path) {
    this.#path = path;
    // Bets that are not yet legal have no cost. Deal explains them, so the coach stays quiet.
    this.#price = asker(
      `${path}/outlook`,
      (/** @type {{sentence: string}} */ { sentence }) => this.#say(h("p", {}, sentence)),
      () => this.#say(),
    );
  }

  /**
   * @param {TableView} view
   * @param {import("./status.js").Mode} mode
   * @param {Stakes} stakes
   */
  async update(view, mode, stakes) {
    const subject = JSON.stringify([settings.coach, mode, view.round, view.felt.rules, stakes]);
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.#say();
    this.#price(null);
    if (settings.coach === "off") return;
    if (mode === "choosing") {
      this.#say(button("Hint", () => this.#showHint(), { class: "quiet" }));
    } else if (mode === "betting") {
      this.#price({ bets: betsOf(stakes) });
    } else if (mode !== "waiting" && settings.coach === "review" && view.last) {
      const review = await this.#ask("/review").catch(() => null);
      if (review?.round === view.last.round && subject === this.#subject) this.#explain(review);
    }
  }

  /**
   * Whether to go ahead with a choice. In warning mode a mistake must be made twice.
   * @param {number} round
   * @param {string} choice
   */
  async allows(round, choice) {
    if (settings.coach !== "warn") return true;
    const subject = this.#subject;
    // A coach that cannot answer must not stop play. The move itself reports any real refusal.
    const graded = await this.#ask(`/hint?${new URLSearchParams({ choice })}`).catch(() => null);
    const attempt = `${round} ${choice}`;
    if (!graded?.grade?.mistake || attempt === this.#warnedOf) return true;
    this.#warnedOf = attempt;
    if (subject === this.#subject) this.#explain(graded, " Choose it again to go ahead.");
    return false;
  }

  async #showHint() {
    const subject = this.#subject;
    byId("choices").focus();
    dismissProblem();
    try {
      const hint = await this.#ask("/hint");
      if (subject === this.#subject) this.#explain(hint);
    } catch (error) {
      if (subject === this.#subject) problem(messageOf(error)); // Hint stays, to be tried again
    }
  }

  /**
   * @param {Api["Hint"]} hint
   * @param {string} more
   */
  #explain({ advice, grade, reason }, more = "") {
    const verdict = h("b", { class: grade?.mistake ? "lost" : "" }, grade?.verdict ?? advice);
    this.#say(h("p", {}, verdict, `${more} ${reason}`));
    // A review leaves the result in sight. A hint or a warning must be seen, however short the dock.
    if (document.body.dataset.mode === "choosing") this.#note.scrollIntoView({ block: "nearest" });
  }

  /**
   * The first answer can take many seconds on a phone, and a tap must not seem to be lost.
   * @param {string} path
   */
  #ask(path) {
    const subject = this.#subject;
    const cancel = after(NOTICED_MS, () => {
      if (subject !== this.#subject) return;
      this.#note.append(this.#thinking);
      fitSlip();
    });
    return api(this.#path + path, undefined, LONGEST_SUM_MS).finally(() => {
      cancel();
      this.#thinking.remove();
    });
  }

  /** @param {Node[]} content */
  #say(...content) {
    fill(this.#note, ...content);
    fitSlip();
  }
}
