// The player's games nights and rounds, newest first, a page at a time.

import { rewrite } from "./common/address.js";
import { hundredths, shown, signed, tone } from "./common/amounts.js";
import { api, messageOf, signIn } from "./common/api.js";
import { byId, capitalised, fill, h } from "./common/dom.js";
import { nightItem, when } from "./common/nights.js";
import { card } from "./felt/cards.js";

const [PAGE, LARGEST_PAGE, NIGHTS] = [30, 200, 5];

/** @type {Api["GameEntry"][]} */
let games = [];
let lastRound = 0;
let lastNight = 0;

/** @param {Api["PlayedRound"]} played */
function row({ id, game, time, night, bets, hand, dealer, choice, net, seats, seat }) {
  const { extra } = seats[seat];
  const chose = hundredths(extra) ? `${choice} ${shown(extra)}` : choice;
  const staked = Object.entries(bets).map(
    ([wager, bet]) => `${wager.replaceAll("-", " ")} ${shown(bet)}`,
  );
  const title = games.find(({ name }) => name === game)?.title ?? `${game} (not installed)`;
  return h(
    "li",
    {},
    h(
      "a",
      { id: `round-${id}`, href: `/replay/${id}`, onclick: () => rewrite(`#round-${id}`) },
      h(
        "span",
        { class: "what" },
        h("b", {}, title),
        h("small", {}, `${when.format(new Date(time))}${night ? " · games night" : ""}`),
      ),
      h(
        "span",
        { class: "cards" },
        ...hand.map(card),
        h("span", { class: "gap" }, h("span", { class: "unseen" }, "then")),
        ...dealer.map(card),
      ),
      h("small", { class: "bets" }, capitalised([...staked, chose].filter(Boolean).join(", "))),
      h("b", { class: `net ${tone(net)}` }, signed(net)),
    ),
  );
}

/** @param {number} count */
async function moreRounds(count) {
  /** @type {Api["PlayedRound"][]} */
  const rounds = await api(`/rounds?count=${count}${lastRound ? `&before=${lastRound}` : ""}`);
  byId("rounds").append(...rounds.map(row));
  lastRound = rounds.at(-1)?.id ?? lastRound;
  byId("none").hidden = lastRound > 0;
  byId("more").hidden = rounds.length < count;
}

async function moreNights() {
  /** @type {Api["FinishedNight"][]} */
  const nights = await api(`/nights?count=${NIGHTS}${lastNight ? `&before=${lastNight}` : ""}`);
  byId("nights").append(...nights.map(nightItem));
  lastNight = nights.at(-1)?.number ?? lastNight;
  byId("your-nights").hidden = !lastNight;
  byId("more-nights").hidden = nights.length < NIGHTS;
}

/**
 * @param {string} id
 * @param {() => Promise<void>} load
 */
function loadOnPress(id, load) {
  const button = byId(id, HTMLButtonElement);
  button.onclick = async () => {
    button.disabled = true;
    await load().catch((error) => fill(byId("problem"), messageOf(error)));
    button.disabled = false;
  };
}

/** A round leaves its id in the address when it is chosen, so that Back can find it again. */
async function returnToPlace() {
  const id = Number(location.hash.replace("#round-", ""));
  while (id && lastRound > id && !byId("more").hidden) await moreRounds(LARGEST_PAGE);
  document.getElementById(`round-${id}`)?.focus({ preventScroll: true });
}

export async function show() {
  lastRound = lastNight = 0;
  loadOnPress("more", () => moreRounds(PAGE));
  loadOnPress("more-nights", moreNights);
  [games] = await Promise.all([api("/games"), signIn()]);
  await Promise.all([moreRounds(PAGE), moreNights()]);
  await returnToPlace();
}
