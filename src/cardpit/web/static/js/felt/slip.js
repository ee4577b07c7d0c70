// A round's result in words: the total first, then each wager and the dealer's reason.

import { decimal, hundredths, shown, signed, tone } from "../common/amounts.js";
import { button, capitalised, h } from "../common/dom.js";
import { cardName } from "./cards.js";

/**
 * Said to a screen reader, where others have the felt to look at.
 * @param {string} text
 */
export function aside(text) {
  return h("span", { class: "unseen" }, ` ${text} `);
}

/** @param {string[]} cards */
export function spoken(cards) {
  return cards.map(cardName).join(", ");
}

/**
 * A gain or a loss, and the class that colours it. Neither is said in a word, since a bare 0
 * beside a name or a bet reads as having no chips.
 * @param {number} net in hundredths
 */
export function netOf(net, neither = "Push") {
  const amount = `${net < 0 ? "-" : ""}${decimal(Math.abs(net))}`;
  return { text: net ? signed(amount) : neither, tone: tone(amount) };
}

/**
 * @param {number} net in hundredths
 * @param {string} neither
 */
export function netFigure(net, neither, kind = "") {
  const { text, tone } = netOf(net, neither);
  return h("b", { class: `${kind} ${tone}` }, text);
}

/**
 * A seat's whole result. It is "Even" where gains and losses cancel.
 * @param {Api["ResultView"]} seat
 */
export function seatNet({ net, lines }) {
  return netFigure(hundredths(net), lines.some((line) => hundredths(line.net)) ? "Even" : "Push");
}

/**
 * @param {Felt} felt
 * @param {Showdown} showdown
 */
export function slip(felt, { seats, dealer, description }) {
  const later =
    dealer.length > 0 && aside(`${felt.later_title}: ${spoken(dealer)}; ${description}.`);
  const own = seats.find((seat) => seat.yours);
  if (!own) {
    const nets = seats.map((seat) => h("li", {}, h("bdi", {}, seat.name), " ", seatNet(seat), " "));
    const heading = `${felt.later_title}: ${description}.`;
    return [h("p", { class: "headline" }, heading), h("ul", { class: "nets" }, ...nets)];
  }
  const amount = shown(own.net.replace("-", ""));
  const headline =
    { won: `You win ${amount}.`, lost: `You lose ${amount}.` }[tone(own.net)] ?? "You break even.";
  const list = (/** @type {string} */ kind) =>
    h("ul", { class: kind, tabindex: 0, "aria-label": "Each bet" }, ...reasons(felt, own));
  const why = button("Why?", () => showInFull(headline, list("body")), {
    class: "quiet why",
    hidden: true,
  });
  return [
    h(
      "p",
      { class: `headline ${tone(own.net)}` },
      headline,
      own.house_chose && h("small", {}, ` The house chose to ${own.choice} for you.`),
      aside(`${capitalised(spoken(own.cards))}; ${own.description}.`),
      later,
      why,
    ),
    list("lines"),
  ];
}

/**
 * An item for each reason, led by the wagers that share it.
 * @param {Felt} felt
 * @param {Api["ResultView"]} seat
 */
function reasons(felt, { lines }) {
  const why = (/** @type {Api["LineView"]} */ line) => `${line.reason}. ${line.detail} `;
  return [...new Set(lines.map(why))].map((reason) => {
    const wagers = lines.filter((line) => why(line) === reason);
    const amounts = wagers.map(({ title, net }) =>
      h("b", {}, h("bdi", {}, title), " ", netFigure(hundredths(net), "returned"), " "),
    );
    const net = wagers.reduce((sum, line) => sum + hundredths(line.net), 0);
    const interest = wagers[0].wager === felt.spots[0].name ? 0.5 : net;
    const words = h("span", { class: "reason" }, reason);
    return h("li", { "data-interest": interest }, ...amounts, words);
  });
}

/**
 * @param {string} headline
 * @param {HTMLElement} list
 */
function showInFull(headline, list) {
  const close = h("button", { class: "quiet" }, "Close");
  const dialog = h(
    "dialog",
    { class: "whole-result", "aria-label": "The whole result", onclose: () => dialog.remove() },
    h("form", { method: "dialog" }, h("h2", {}, headline), close),
    list,
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Make the result on the page fit its room, so that nothing is cut off. Reasons give way one at a
 * time: those of side bets that did not win, then the main bet's, then the other wins' by size.
 * "Why?" then has all.
 */
export function fitSlip() {
  const [list, why] = [".lines", ".why"].map((part) => document.querySelector(`#status ${part}`));
  const talk = list?.closest(".talk");
  if (!list || !why || !talk) return;
  const items = [...list.querySelectorAll("li")];
  items.sort((a, b) => Number(a.dataset.interest) - Number(b.dataset.interest));
  for (const item of items) item.classList.remove("brief");
  const cutOff = () => [list, talk].some((box) => box.scrollHeight > box.clientHeight + 1);
  for (const item of items) item.classList.toggle("brief", cutOff());
  why.toggleAttribute("hidden", !list.querySelector(".brief"));
}
