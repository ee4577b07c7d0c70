// The line to one table. It mends itself, and makes each move exactly once.

import { api, Refusal, randomHex } from "../common/api.js";
import { showAgain } from "../common/router.js";
import { after, listen, onLeave, sleep } from "../common/screen.js";
import { socket } from "../common/transport.js";
import { TELEVISION, VIEW_QUERY } from "./television.js";

/** The server sends something every five seconds. A locked phone's socket dies without a word. */
const SILENCE_MS = 12_000;
const RETRY_MS = [250, 500, 1000, 2000];
const MOVE_TRIES = 60;
const TRY_AGAIN = 1013;
const REFUSED = 4403;

/** @param {number} failures */
function pause(failures) {
  return RETRY_MS[Math.min(failures, RETRY_MS.length - 1)];
}

/** @param {string} cause empty if the server has given none */
function waiting(cause) {
  return cause ? `${cause} Trying again…` : "Reconnecting…";
}

export class Connection {
  /** @type {ReturnType<typeof socket> | undefined} */
  #socket;
  #cancelReopening = () => {};
  #failures = 0;
  #probes = 0;
  #version;
  /** Why moves, and why updates, are not getting through. Empty while they are. */
  #troubles = { moves: "", updates: "" };
  #on;

  /**
   * @param {TableView} first
   * @param {object} on
   * @param {(view: TableView) => void} on.view
   * @param {(trouble: string) => void} on.line
   * @param {(reason: string) => void} on.refused
   */
  constructor(first, on) {
    this.path = `/tables/${first.id}`;
    this.#version = first.version;
    this.#on = on;
    onLeave(() => this.#close());
    listen(window, "online", () => this.#reopen());
    listen(document, "visibilitychange", () => document.hidden || this.#reopen());
    this.#open();
  }

  /** @param {Move} move */
  async send(move) {
    const body = { id: randomHex(), move };
    for (let failures = 0; ; failures++) {
      try {
        const { table } = await api(`${this.path}/moves`, body);
        this.#report({ moves: "", updates: "" });
        // A reply is the player's own view, so a television waits for the socket's instead.
        return TELEVISION ? undefined : this.#pass(table);
      } catch (error) {
        if (!(error instanceof Refusal && error.passing) || failures >= MOVE_TRIES) {
          this.#report({ moves: "" });
          throw error;
        }
        this.#report({ moves: waiting(error.status ? error.message : "") });
        await sleep(pause(failures));
      }
    }
  }

  /** @param {TableView} view */
  #pass(view) {
    this.#version = Math.max(this.#version, view.version);
    this.#on.view(view);
  }

  /** @param {{moves?: string, updates?: string}} news */
  #report(news) {
    const { moves, updates } = Object.assign(this.#troubles, news);
    this.#on.line(moves || updates);
  }

  /**
   * Ask by HTTP first. After each WebSocket that fails, Firefox delays the next one for longer, up
   * to a minute, so none is tried until the server is known to be back.
   */
  async #reopen() {
    const probe = ++this.#probes;
    const failure = await api(this.path).then(
      () => null,
      (/** @type {Refusal} */ refusal) => (refusal.passing ? refusal : null),
    );
    if (probe !== this.#probes) return;
    if (!failure) return this.#open();
    this.#report({ updates: waiting(failure.status ? failure.message : "") });
    this.#openAgainIn(pause(this.#failures++));
  }

  #close() {
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
  }

  #open() {
    const known = this.#version;
    this.#close();
    this.#socket = socket(`/api${this.path}/updates${VIEW_QUERY}`);
    this.#openAgainIn(SILENCE_MS);
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#openAgainIn(SILENCE_MS);
      this.#report({ updates: "" });
      const view = JSON.parse(data);
      // Only a restored backup can be older than what was seen before this socket opened.
      if (view.version < known) showAgain();
      else if (view.id) this.#pass(view);
    };
    this.#socket.onclose = ({ code, reason }) => {
      this.#cancelReopening();
      if (code === REFUSED) return this.#on.refused(reason);
      this.#report({ updates: waiting(code === TRY_AGAIN ? reason : "") });
      this.#openAgainIn(pause(this.#failures++));
    };
  }

  /** @param {number} milliseconds */
  #openAgainIn(milliseconds) {
    this.#cancelReopening();
    this.#cancelReopening = after(milliseconds, () => this.#reopen());
  }
}
