// Calling a worker's functions from the page.

/** Something that went wrong, in words for the player. */
export class Trouble extends Error {}

/** @param {unknown} error */
export function wordsFor(error) {
  if (error instanceof Trouble) return error.message;
  console.error(error);
  return "Cardpit could not run in this browser. Reload the page, or try a newer browser.";
}

/**
 * Bytes are handed over and not copied, since a store can be many megabytes.
 * @param {unknown[]} values
 */
function handingOver(values) {
  return { transfer: values.flatMap((value) => (value instanceof Uint8Array ? value.buffer : [])) };
}

/**
 * In a worker: answer the page's calls of these functions.
 * @param {Record<string, (...args: any[]) => unknown>} functions
 */
export function answerCalls(functions) {
  self.onmessage = async ({ data: { id, name, args } }) => {
    try {
      const result = await functions[name](...args);
      postMessage({ id, result }, handingOver([result].flat()));
    } catch (error) {
      postMessage({ id, trouble: wordsFor(error) });
    }
  };
}

/**
 * In a worker: tell the page something that it did not ask for.
 * @param {string} name
 * @param {unknown[]} args
 */
export function tell(name, ...args) {
  postMessage({ name, args });
}

/** On the page: a worker that uses `answerCalls` and `tell`. */
export class RemoteWorker {
  #worker;
  #calls = 0;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  /** Why it has ended, if it has. */
  ended = "";

  /**
   * @param {URL} script
   * @param {Record<string, (...args: any[]) => void>} listeners for what it tells
   */
  constructor(script, listeners = {}) {
    this.#worker = new Worker(script, { type: "module" });
    this.#worker.onerror = () => this.end("Cardpit could not load. Reload the page when online.");
    this.#worker.onmessage = ({ data: { id, result, trouble, name, args } }) => {
      if (name) return listeners[name]?.(...args);
      if (trouble) this.#waiting.get(id)?.reject(new Trouble(trouble));
      else this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    };
  }

  /**
   * @param {string} name
   * @param {unknown[]} args
   * @returns {Promise<any>}
   */
  call(name, ...args) {
    return new Promise((resolve, reject) => {
      if (this.ended) throw new Trouble(this.ended);
      this.#waiting.set(++this.#calls, { resolve, reject });
      this.#worker.postMessage({ id: this.#calls, name, args }, handingOver(args));
    });
  }

  /** @param {string} why */
  end(why) {
    this.ended = why;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(new Trouble(why));
    this.#waiting.clear();
  }
}

/** Gives a function that runs each job when those before it have ended, however they ended. */
export function inTurns() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(job: () => T | Promise<T>) => Promise<T>} */
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
