// The API's amounts are strings such as "12.50". In the page they are whole hundredths.

/** @param {string} amount */
export function hundredths(amount) {
  return Number(amount.replace(".", ""));
}

/** @param {number} amount in hundredths, zero or more */
export function decimal(amount) {
  return `${Math.floor(amount / 100)}.${String(amount % 100).padStart(2, "0")}`;
}

/**
 * For people: 1,000 or 2.50.
 * @param {string | number} amount from the API, or in hundredths
 */
export function shown(amount) {
  const text = typeof amount === "string" ? amount : decimal(amount);
  return text
    .replace(/\B(?=(\d{3})+\.)/g, ",")
    .replace(/\.00$/, "")
    .replace("-", "−");
}

/** @param {string} net */
export function signed(net) {
  return `${hundredths(net) > 0 ? "+" : ""}${shown(net)}`;
}

/**
 * The class that colours a result.
 * @param {string} net
 */
export function tone(net) {
  return ["lost", "level", "won"][Math.sign(hundredths(net)) + 1];
}

/**
 * @param {Record<string, string>} bets
 * @returns {Stakes}
 */
export function stakesOf(bets) {
  return Object.fromEntries(Object.entries(bets).map(([wager, bet]) => [wager, hundredths(bet)]));
}

/** @param {Stakes} stakes */
export function betsOf(stakes) {
  return Object.fromEntries(Object.entries(stakes).map(([wager, n]) => [wager, decimal(n)]));
}
