// Asking as the user types. A new question closes the last, which tells the server to drop it.

import { api, Refusal } from "./api.js";
import { after } from "./screen.js";

const [TYPING_MS, RETRY_MS] = [150, 3000];

/**
 * @template Answer
 * @param {string} path
 * @param {(answer: Answer) => void} draw
 * @param {(refusal: Refusal) => void} refused must take the last answer's figures off the page
 * @param {HTMLElement[]} shown the figures, which are marked busy until either is called
 */
export function asker(path, draw, refused, shown = []) {
  let current = new AbortController();
  let cancel = () => {};

  /** @param {boolean} busy */
  function mark(busy) {
    for (const element of shown) element.ariaBusy = String(busy);
  }

  /**
   * @param {object} body
   * @param {AbortSignal} signal
   */
  async function send(body, signal) {
    try {
      const answer = await api(path, body, signal);
      if (signal.aborted) return;
      mark(false);
      draw(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (signal.aborted) return;
      mark(false);
      refused(error);
      if (error.passing) cancel = after(RETRY_MS, () => send(body, signal));
    }
  }

  /** With null, the last question is only dropped. */
  return (/** @type {object | null} */ body, wait = TYPING_MS) => {
    current.abort();
    current = new AbortController();
    cancel();
    mark(true);
    if (body) cancel = after(wait, () => send(body, current.signal));
  };
}
