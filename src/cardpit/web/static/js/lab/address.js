// The address holds every input, so that a link shares the question.

const SETTLE_MS = 350; // Safari allows only so many changes of address

export const inputs = new URLSearchParams(location.search);
let settling = 0;

/**
 * @param {string} key
 * @param {string | null} value null for one that need not be said
 */
export function keep(key, value) {
  if (value === null) inputs.delete(key);
  else inputs.set(key, value);
  clearTimeout(settling);
  settling = setTimeout(write, SETTLE_MS);
}

export function write() {
  const query = String(inputs);
  history.replaceState(null, "", `${location.pathname}${query && "?"}${query}${location.hash}`);
}
