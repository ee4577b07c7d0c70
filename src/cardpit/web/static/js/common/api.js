// Talking to the server.

import { after, onLeave, whileShown } from "./screen.js";
import { request, STANDALONE } from "./transport.js";

/** A server may have gone. The worker is only ever busy, or still loading. */
const PATIENCE_MS = 8000;
/** For a request that counts deals, which the first time may take a while. */
export const COUNTING_MS = 60_000;

/** The server said no, or, with status 0, could not be reached. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {string | null} field the input at fault
   * @param {Api["Refusal"]["part"]} part where in that input, if it has parts
   * @param {Record<string, string>} choices the schedules of a pasted table that has several
   */
  constructor(message, status, field = null, part = null, choices = {}) {
    super(message);
    this.status = status;
    this.field = field;
    this.part = part;
    this.choices = choices;
  }

  /** The same request might succeed in a moment. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

/**
 * GET `/api/…`, or POST if there is a body.
 * @param {string} path
 * @param {unknown} [body]
 * @param {number | AbortSignal} patience milliseconds to wait for a server, or when to give up
 * @returns {Promise<any>} which never settles if the screen is left first
 */
export async function api(path, body, patience = PATIENCE_MS) {
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  const init = body === undefined ? {} : { ...post, body: JSON.stringify(body) };
  const asking = new AbortController();
  const drop = onLeave(() => asking.abort());
  const cancel = typeof patience === "number" && !STANDALONE ? after(patience, drop) : null;
  if (patience instanceof AbortSignal)
    patience.addEventListener("abort", drop, { signal: asking.signal });
  let response;
  let reply;
  try {
    response = await whileShown(request(`/api${path}`, { ...init, signal: asking.signal }));
    reply = await whileShown(response.json());
  } catch {
    throw new Refusal("The server cannot be reached just now.", 0);
  } finally {
    cancel?.();
    drop();
  }
  if (response.ok) return reply;
  throw new Refusal(reply.error, response.status, reply.field, reply.part, reply.choices);
}

/** @returns {Promise<Api["Me"]>} this browser's player, who is new on a first visit */
export function signIn() {
  return api("/players", {});
}

/** Plain HTTP has no `crypto.randomUUID`, but it does have this. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
