// The page's side of the second worker: starting it, taking turns, and leaving a calculation.

import { inTurns, RemoteWorker } from "./calls.js";

/**
 * Python cannot be interrupted without headers that a plain file server does not send. So work that
 * has been left gets this long to end by itself, which keeps the worker warm, and is then killed.
 */
const GRACE_MS = 4000;

export class Calculator {
  /** Told when the worker begins to start, and when it has started or failed to. */
  onstarting = (/** @type {boolean} */ _starting) => {};
  #table;
  #inTurn = inTurns();
  /** @type {{worker: RemoteWorker, ready: Promise<void>, copied?: number} | undefined} */
  #running;

  /** @param {RemoteWorker} table the worker that has the store */
  constructor(table) {
    this.#table = table;
  }

  get awake() {
    return this.#running?.worker.ended === "";
  }

  /** Start the worker, unless it is running. */
  wake() {
    if (!this.#running || !this.awake) {
      const worker = new RemoteWorker(new URL("calculator_worker.js", import.meta.url));
      const ready = worker.call("start");
      this.onstarting(true);
      ready.catch((trouble) => worker.end(trouble.message)).then(() => this.onstarting(false));
      this.#running = { worker, ready };
    }
    return this.#running;
  }

  /**
   * Do a job in its turn, with a worker that has a copy of the store as it is now.
   * @template T
   * @param {(worker: RemoteWorker) => Promise<T>} job
   * @param {AbortSignal | null} [signal]
   */
  run(job, signal) {
    return this.#inTurn(async () => {
      signal?.throwIfAborted();
      const running = this.wake();
      const { worker } = running;
      await running.ready;
      const copy = await this.#table.call("copy", running.copied);
      if (copy) await worker.call("useCopy", copy[1]);
      running.copied = copy?.[0] ?? running.copied;
      signal?.throwIfAborted();
      let timer = 0;
      const leave = () => {
        timer = setTimeout(() => worker.end("That was stopped."), GRACE_MS);
      };
      signal?.addEventListener("abort", leave);
      try {
        return await job(worker);
      } catch (error) {
        worker.end("That was stopped."); // its copy may hold what the store has refused
        throw error;
      } finally {
        signal?.removeEventListener("abort", leave);
        clearTimeout(timer);
      }
    });
  }

  stop() {
    this.#running?.worker.end("That was stopped.");
  }
}
