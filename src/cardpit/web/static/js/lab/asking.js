// Asking as the user types. A new question closes the last, which tells the server to drop it.

import { api, Refusal } from "../common/api.js";

const [TYPING_MS, RETRY_MS] = [150, 3000];

/**
 * @template Answer
 * @param {string} path
 * @param {HTMLElement} shown the figures, which are marked busy while they are out of date
 * @param {(answer: Answer) => void} draw
 * @param {(refusal: Refusal | null) => void} blame
 */
export function asker(path, shown, draw, blame) {
  let current = new AbortController();
  let typing = 0;

  /**
   * @param {object} body
   * @param {AbortSignal} signal
   */
  async function send(body, signal) {
    try {
      const answer = await api(path, body, signal);
      if (signal.aborted) return;
      blame(null);
      shown.ariaBusy = "false";
      draw(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (signal.aborted) return;
      blame(error);
      if (error.passing) typing = setTimeout(send, RETRY_MS, body, signal);
    }
  }

  /** With null, the last question is only dropped. */
  return (/** @type {object | null} */ body) => {
    current.abort();
    current = new AbortController();
    clearTimeout(typing);
    shown.ariaBusy = "true";
    if (body) typing = setTimeout(send, TYPING_MS, body, current.signal);
  };
}
