// The page's side of the standalone edition: what `common/transport.js` uses in place of a network.

import { Calculator } from "./calculator.js";
import { RemoteWorker, wordsFor } from "./calls.js";

/** @typedef {{words: string, share: number, failed: boolean}} Progress */
/** @typedef {Pick<WebSocket, "onmessage" | "onclose" | "close">} Socket */

/** Not among the statuses that the page tries again. */
const CANNOT = 507;
/** Python decides who answers. These only give the calculator a head start. */
const USUALLY_CALCULATED = /^\/api\/(lab|drills|stats)/;
/** A player who has not dealt by now is in no hurry. */
const LINGERING_MS = 3000;

/** @type {Progress} */
let progress = { words: "Loading Python", share: 0, failed: false };
/** @type {Set<(progress: Progress) => void>} */
const listeners = new Set();
/** @type {Map<number, Socket>} */
const sockets = new Map();
let socketsOpened = 0;
const moves = new EventTarget();
const firstMove = new Promise((resolve) => moves.addEventListener("made", resolve, { once: true }));
// Some browsers put this question to the player, so it waits until there is something to keep.
firstMove.then(() => navigator.storage?.persist?.()).catch(() => {});

export const table = new RemoteWorker(new URL("table_worker.js", import.meta.url), {
  progress: report,
  stopped: stop,
  message: (id, data) => hear(sockets.get(id)?.onmessage, new MessageEvent("message", { data })),
  closed(id, code, reason) {
    hear(sockets.get(id)?.onclose, new CloseEvent("close", { code, reason }));
    sockets.delete(id);
  },
});
export const calculator = new Calculator(table);
export const ready = start();
ready.catch((error) => stop(wordsFor(error)));

async function start() {
  if (await table.call("start")) {
    report("Bringing your records up to date", 0.95);
    const [words, file] = await calculator.run((worker) => worker.call("upgraded"));
    await (file ? table.call("replace", file) : table.call("open", words));
  } else {
    await table.call("open");
  }
  report("Ready", 1);
}

/**
 * @param {string} words
 * @param {number} share
 */
function report(words, share, failed = false) {
  if (progress.failed || share < progress.share) return;
  progress = { words, share, failed };
  for (const listener of listeners) listener(progress);
}

/** @param {string} why */
function stop(why) {
  report(why, progress.share, true);
  table.end(why);
  calculator.stop();
}

/**
 * @param {Function | null | undefined} handler
 * @param {Event} event
 */
function hear(handler, event) {
  handler?.(event);
}

/** @param {(progress: Progress) => void} listener */
export function onProgress(listener) {
  listeners.add(listener);
  listener(progress);
}

/**
 * @param {string} path
 * @param {RequestInit} init
 * @returns {Promise<Response>}
 */
export function request(path, { method = "GET", body, signal } = {}) {
  if (USUALLY_CALCULATED.test(path) && !progress.failed) calculator.wake();
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal?.reason);
    signal?.addEventListener("abort", abort);
    answer(method, path, body ?? "", signal)
      .catch((error) => (signal?.aborted ? Response.error() : refusal(wordsFor(error))))
      .then(resolve)
      .finally(() => signal?.removeEventListener("abort", abort));
  });
}

/**
 * @param {string} method
 * @param {string} path
 * @param {BodyInit} sent
 * @param {AbortSignal | null} [signal]
 */
async function answer(method, path, sent, signal) {
  await ready;
  if (path.endsWith("/outlook") && !calculator.awake) {
    // The coach prices the bets unasked. Loading NumPy for that must not slow the first hand.
    await Promise.race([firstMove, new Promise((resolve) => setTimeout(resolve, LINGERING_MS))]);
    if (!progress.failed) calculator.wake();
  }
  signal?.throwIfAborted();
  const [status, headers, body] =
    (await table.call("answer", method, path, sent)) ??
    (await calculator.run(async (worker) => {
      const [reply, notes] = await worker.call("answer", method, path, sent);
      const kept = notes && table.call("keepNotes", notes);
      // What a reader writes is only a cache, so a full store can still show its stats.
      await (method === "GET" ? kept?.catch(() => {}) : kept);
      return reply;
    }, signal));
  if (path.endsWith("/moves")) moves.dispatchEvent(new Event("made"));
  return new Response(body, { status, headers });
}

/** @param {string} error */
function refusal(error) {
  return new Response(JSON.stringify({ error, field: null }), { status: CANNOT });
}

/**
 * @param {string} path
 * @returns {Socket}
 */
export function socket(path) {
  const id = ++socketsOpened;
  // A worker that has stopped has said why, and its sockets just fall silent.
  const call = (/** @type {[string, ...unknown[]]} */ ...what) => {
    ready.then(() => table.call(...what)).catch(() => {});
  };
  const opened = { onmessage: null, onclose: null, close: () => call("closeSocket", id, 1000, "") };
  sockets.set(id, opened);
  call("openSocket", id, path);
  return opened;
}
