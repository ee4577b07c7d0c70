// One table's page: it shows each view that arrives, in order, and sends the player's moves.

import { betsOf, shown, tone } from "../common/amounts.js";
import { messageOf, Refusal, randomHex } from "../common/api.js";
import { byId, fill, h, redraw } from "../common/dom.js";
import { showAgain } from "../common/router.js";
import { remember, settings } from "../common/settings.js";
import { aftermathScene, liveScene } from "../felt/scenes.js";
import { fitSlip } from "../felt/slip.js";
import { sound } from "../felt/sound.js";
import { Stage } from "../felt/stage.js";
import { announceBalance, followBalance } from "./balance.js";
import { Betting } from "./betting.js";
import { drawChoices } from "./choices.js";
import { Claims } from "./claims.js";
import { runClock } from "./clock.js";
import { Coach } from "./coach.js";
import { drawCompany, roundOf } from "./company.js";
import { Connection } from "./connection.js";
import { drawEnding, followToNextNight } from "./ending.js";
import { keepFocus, nextControl } from "./keys.js";
import { drawMenu, prepareMenu } from "./menu.js";
import { News } from "./news.js";
import { dismissProblem, problem, turnAway } from "./page.js";
import { hasBet, modeOf, statusOf, titleOf } from "./status.js";
import { Warnings } from "./warnings.js";

export class Table {
  #view;
  /** The last round that the player has swept off the felt, to bet again. */
  #swept = 0;
  #heard = "";
  /** @type {Set<string>} the moves on their way to the server */
  #moving = new Set();
  #drawing = false;
  #stale = false;
  #stage = new Stage(byId("felt"), (wager) => this.#tap(wager));
  #betting;
  #coach;
  #claims;
  #news;
  #warnings;

  /**
   * @param {TableView} view
   * @param {Record<string, unknown> | null} bets in place of the player's last, if a link has set
   *   the table. The last round is then swept away, so that the felt shows what the link brought.
   */
  constructor(view, bets) {
    this.#view = view;
    this.connection = new Connection(view, {
      view: (next) => this.#receive(next),
      line: (trouble) => redraw(byId("line"), trouble, () => [trouble]),
      refused: turnAway,
    });
    this.#coach = new Coach(this.connection.path);
    this.#betting = new Betting(view, { changed: () => this.#editBets(), problem });
    this.#betting.startWith(bets ?? {});
    if (bets) this.#swept = view.last?.round ?? 0;
    this.#claims = new Claims(view, (move) => this.#act(move));
    followBalance(
      () => this.#view,
      (next) => this.#take(next),
    );
    followToNextNight(view, null);
    this.#news = new News(view, (move) => this.#act(move));
    this.#warnings = new Warnings(view, (move) => this.#act(move));
    document.title = titleOf(view);
    this.#listen();
    runClock(view);
    this.#answerChallenge();
    this.#draw(false);
  }

  #listen() {
    const name = byId("name", HTMLInputElement);
    name.value = settings.name;
    byId("sit").onsubmit = (event) => {
      event.preventDefault();
      remember({ name: name.value });
      if (!this.#claims.offers(name.value)) this.#act({ type: "sit", name: name.value });
    };
    byId("bets").onsubmit = (event) => {
      event.preventDefault();
      this.#deal();
    };
    byId("change").onclick = () => this.#sweep();
    byId("top-up").onclick = () => this.#act({ type: "top-up" });
    prepareMenu(() => this.#draw());
  }

  /** @param {TableView} view */
  #receive(view) {
    if (view.version < this.#view.version) return;
    if (view.phase === "closed" && !view.shared) return showAgain();
    runClock(view);
    if (view.version === this.#view.version) return;
    announceBalance(view, this.#view);
    this.#take(view);
  }

  /** @param {TableView} view */
  #take(view) {
    const before = this.#view;
    this.#view = view;
    if (view.round !== before.round || view.phase !== before.phase) dismissProblem();
    this.#claims.update(view);
    followToNextNight(view, before);
    // These cannot wait for the cards to be drawn: a tab in the background draws nothing.
    document.title = titleOf(view);
    this.#warnings.update(view);
    this.#betting.update(view);
    if (view.you.stack !== before.you.stack) this.#betting.repeatNext();
    this.#answerChallenge();
    this.#draw();
  }

  /** An open page is proof enough that the opener is still here. */
  #answerChallenge() {
    const { opener_challenged, you } = this.#view;
    if (opener_challenged && you.opener)
      this.connection.send({ type: "take-over" }).catch(messageOf);
  }

  /**
   * A double tap is one move. Any other move goes at once, however late the last one's reply is.
   * @param {Move | (() => Promise<Move | null>)} move
   * @param {string} key the same for moves of which only one may be on its way
   */
  async #act(move, key = JSON.stringify(move)) {
    if (this.#moving.has(key)) return;
    this.#moving.add(key);
    try {
      const ready = typeof move === "function" ? await move() : move;
      if (!ready) return;
      dismissProblem();
      if (ready.type === "bet" || ready.type === "choose") this.#news.markRead();
      await this.connection.send(ready);
    } catch (error) {
      problem(messageOf(error));
      if (error instanceof Refusal && error.field === "bets") this.#sweep();
    } finally {
      this.#moving.delete(key);
    }
  }

  #deal() {
    const { round, shoe } = this.#view;
    if (this.#moving.has(`bet ${round}`)) return;
    if (this.#drawing || this.#view.you.rule_changes.length) return;
    if (!this.#feltShowsStakes()) return this.#sweep();
    const bet = async () => {
      const stakes = await this.#betting.settled();
      // The seed is made only now, after the house has committed to its secret.
      const seed = settings.seed || randomHex();
      const { commitment } = shoe;
      return (
        stakes &&
        /** @type {Move} */ ({ type: "bet", round, bets: betsOf(stakes), seed, commitment })
      );
    };
    this.#betting.holdUntil(this.#act(bet, `bet ${round}`));
  }

  /** New rules can change the bets to be repeated, while the old ones still lie on the felt. */
  #feltShowsStakes() {
    const played = this.#view.last?.seats.find((seat) => seat.yours);
    if (document.body.dataset.mode !== "result" || !played) return true;
    return JSON.stringify(played.bets) === JSON.stringify(betsOf(this.#betting.stakes));
  }

  /**
   * @param {number} round the one whose cards are shown, which may no longer be the table's
   * @param {string} choice
   */
  #choose(round, choice) {
    this.#act(
      async () =>
        (await this.#coach.allows(round, choice)) ? { type: "choose", round, choice } : null,
      `choose ${round}`,
    );
  }

  /** @param {string} wager */
  #tap(wager) {
    if (["betting", "result"].includes(document.body.dataset.mode ?? "")) this.#betting.tap(wager);
    else this.#comeBack();
  }

  #comeBack() {
    const own = this.#view.seats.find((seat) => seat.yours);
    if (own?.away) this.connection.send({ type: "sit-out", away: false }).catch(messageOf);
  }

  #editBets() {
    dismissProblem();
    this.#sweep();
  }

  #sweep() {
    this.#swept = this.#view.last?.round ?? 0;
    this.#comeBack();
    this.#draw();
  }

  /** Views that arrive during an animation wait for it, and only the newest is drawn. */
  async #draw(animate = true) {
    this.#stale = true;
    if (this.#drawing) return;
    this.#drawing = true;
    try {
      while (this.#stale && document.body.dataset.mode !== "gone") {
        this.#stale = false;
        await this.#show(this.#view, animate);
      }
    } finally {
      this.#drawing = false;
    }
  }

  /**
   * @param {TableView} view
   * @param {boolean} animate
   */
  async #show(view, animate) {
    const { last, phase } = view;
    const betAgain = view.seats.some((seat) => seat.yours && hasBet(seat));
    const ended =
      last && phase !== "choosing" && last.round > this.#swept && !betAgain ? last : null;
    const mode = modeOf(view, ended !== null);
    const scene = ended ? aftermathScene(view, ended) : liveScene(view);
    for (const seat of scene.seats) {
      const open = mode === "betting" || (mode === "result" && !seat.result);
      if (seat.yours && open) seat.stakes = this.#betting.stakes;
    }

    const cards = JSON.stringify([scene.round, phase === "choosing", ended !== null]);
    const news = cards !== this.#heard && (ended !== null || phase === "choosing");
    this.#heard = cards;
    if (news && animate) {
      document.body.dataset.mode = "dealing";
      redraw(byId("status"), "dealing", () => []);
      fill(byId("coach"));
    }
    await this.#stage.show(scene, animate);
    if (document.body.dataset.mode === "gone") return;

    const before = [document.body.dataset.mode, nextControl()].join();
    document.body.dataset.mode = mode;
    const status = statusOf(view, mode, ended !== null);
    redraw(
      byId("status"),
      status.map((part) => part.textContent),
      () => status,
    );
    this.#drawAround(view, mode);
    fitSlip();
    if (before !== [mode, nextControl()].join()) keepFocus();
    const net = ended?.seats.find((seat) => seat.yours)?.net;
    if (news && animate && net && tone(net) === "won") sound("win");
    if (news && animate && view.shared && mode === "choosing") sound("turn");
  }

  /**
   * @param {TableView} view
   * @param {import("./status.js").Mode} mode
   */
  #drawAround(view, mode) {
    const { felt, you, shared, night } = view;
    const act = (/** @type {Move} */ move) => this.#act(move);
    fill(byId("title"), felt.title);
    const kind = felt.featured ? [felt.featured, h("span", {}, " · Play money")] : ["Play money"];
    const subtitle = night ? [h("span", {}, "Games night · "), roundOf(view)] : kind;
    fill(byId("subtitle"), ...subtitle);
    fill(byId("balance"), you.balance && shown(you.balance));
    fill(byId("top-up"), `${night ? "Rebuy" : "Top up"} to ${shown(view.full_stack)}`);
    byId("purse").hidden = you.balance === null;
    byId("open-invite").hidden = !shared || mode === "closed";
    const away = view.seats.some((seat) => seat.yours && seat.away);
    for (const spot of document.querySelectorAll("button.spot")) {
      spot.ariaDisabled = String(mode !== "betting" && mode !== "result" && !away);
    }
    drawChoices(view, (choice) => this.#choose(view.round, choice));
    drawCompany(view);
    drawEnding(view);
    drawMenu(view, act, this.#warnings);
    this.#news.draw(view);
    this.#coach.update(view, mode, this.#betting.stakes);
  }
}
