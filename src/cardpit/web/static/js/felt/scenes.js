// From what the server says to what lies on the felt.

import { shown, stakesOf, tone } from "../common/amounts.js";

/** @param {number} count */
function faceDown(count) {
  return Array.from({ length: count }, () => null);
}

/**
 * @param {Felt} felt
 * @param {Api["SeatView"] | Api["ResultView"]} seat
 * @param {boolean} dealt
 * @returns {SceneSeat}
 */
function sceneSeat(felt, seat, dealt) {
  const extra =
    seat.choice && felt.choice_spots.includes(seat.choice) ? { [seat.choice]: seat.extra } : {};
  const held = dealt && !felt.shared_hand;
  const chose = seat.choice && `${seat.choice}${seat.house_chose ? " (by the house)" : ""}`;
  return {
    chair: seat.chair,
    name: seat.name,
    yours: seat.yours,
    stakes: stakesOf({ ...seat.bets, ...extra }),
    cards: held ? (seat.cards.length ? seat.cards : faceDown(felt.hand_size)) : [],
    words: (held && seat.description) || chose || "",
    note: "balance" in seat ? (seat.away && !dealt ? "away" : shown(seat.balance)) : "",
    dimmed: held && seat.choice !== null && !(seat.choice in extra),
    deciding: "deciding" in seat && seat.deciding,
    result: "net" in seat ? seat : null,
  };
}

/**
 * The round in play, or the bets for the next.
 * @param {TableView} view
 * @returns {Scene}
 */
export function liveScene({ felt, round, phase, seats, dealer, meters, jackpots }) {
  const dealt = (/** @type {Api["SeatView"]} */ seat) =>
    phase === "choosing" && Object.keys(seat.bets).length > 0;
  const shared = felt.shared_hand ? seats.find(dealt) : undefined;
  return {
    felt,
    round,
    seats: seats.map((seat) => sceneSeat(felt, seat, dealt(seat))),
    shared: shared?.cards ?? [],
    kind: shared?.kind ?? null,
    won: false,
    later:
      phase === "choosing" && !shared
        ? [...dealer, ...faceDown(felt.later_size - dealer.length)]
        : [],
    meters,
    jackpots,
    words: shared?.description ?? "",
  };
}

/**
 * A finished round.
 * @param {Felt} felt
 * @param {Showdown} showdown
 * @returns {Scene}
 */
export function showdownScene(felt, { round, seats, dealer, description, meters, jackpots }) {
  const shared = felt.shared_hand ? seats[0] : undefined;
  const mainWon = (/** @type {Api["LineView"]} */ line) =>
    line.wager === felt.spots[0].name && tone(line.net) === "won";
  return {
    felt,
    round,
    seats: seats.map((seat) => sceneSeat(felt, seat, true)),
    shared: shared?.cards ?? [],
    kind: shared?.kind ?? null,
    won: Boolean(shared?.lines.some(mainWon)),
    later: dealer,
    meters,
    jackpots,
    words: shared?.description ?? description,
  };
}

/**
 * A finished round that still lies on a live table, where some may have left or bet again.
 * @param {TableView} view
 * @param {Showdown} last
 * @returns {Scene}
 */
export function aftermathScene(view, last) {
  const ended = showdownScene(view.felt, last);
  const present = liveScene(view).seats.map((now) => {
    const then = ended.seats.find((seat) => seat.chair === now.chair && seat.name === now.name);
    if (!then) return now;
    const betAgain = Object.keys(now.stakes).length > 0;
    return {
      ...then,
      yours: now.yours,
      ...(betAgain && { stakes: now.stakes, result: null, note: now.note }),
    };
  });
  const gone = ended.seats.filter(({ chair }) => !present.some((seat) => seat.chair === chair));
  const seats = [...present, ...gone].sort((a, b) => a.chair - b.chair);
  return { ...ended, seats, meters: view.meters, jackpots: view.jackpots };
}
