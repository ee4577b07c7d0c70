// The line to one table. It mends itself, and makes each move exactly once.

import { api, Refusal, randomHex } from "../common/api.js";

/** The server sends something every five seconds. A locked phone's socket dies without a word. */
const SILENCE_MS = 12_000;
const RETRY_MS = [250, 500, 1000, 2000];
const MOVE_TRIES = 60;
const REFUSED = 4403;

/** @param {number} failures */
function pause(failures) {
  return RETRY_MS[Math.min(failures, RETRY_MS.length - 1)];
}

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #failures = 0;
  #on;

  /**
   * @param {string} table
   * @param {object} on
   * @param {(view: TableView) => void} on.view
   * @param {(connected: boolean) => void} on.line
   * @param {(reason: string) => void} on.refused
   */
  constructor(table, on) {
    this.path = `/tables/${table}`;
    this.#on = on;
    addEventListener("online", () => this.#open());
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
    this.#open();
  }

  /** @param {Move} move */
  async send(move) {
    const body = { id: randomHex(), move };
    for (let failures = 0; ; failures++) {
      try {
        const { table } = await api(`${this.path}/moves`, body);
        this.#on.line(true);
        return this.#on.view(table);
      } catch (error) {
        if (!(error instanceof Refusal && error.passing) || failures >= MOVE_TRIES) throw error;
        this.#on.line(false);
        await new Promise((resolve) => setTimeout(resolve, pause(failures)));
      }
    }
  }

  #open() {
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/api${this.path}/updates`,
    );
    this.#openAgainIn(SILENCE_MS);
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#openAgainIn(SILENCE_MS);
      this.#on.line(true);
      const view = JSON.parse(data);
      if (view.id) this.#on.view(view);
    };
    this.#socket.onclose = ({ code, reason }) => {
      clearTimeout(this.#timer);
      if (code === REFUSED) return this.#on.refused(reason);
      this.#on.line(false);
      this.#openAgainIn(pause(this.#failures++));
    };
  }

  /** @param {number} milliseconds */
  #openAgainIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#open(), milliseconds);
  }
}
