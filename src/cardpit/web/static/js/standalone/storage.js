// Keeping the store's file in IndexedDB, in blocks, so that a move rewrites only what it changed.
//
// Each save is one transaction, so a tab that is killed leaves the file as it was before a move or
// after it. Each transaction also checks that no later tab has claimed the file.

import { Trouble } from "./calls.js";

const TAKEN_OVER = "Cardpit is now open in another tab. Reload to play here instead.";
const FULL =
  "This browser's storage is full, so that was not done. Nothing is lost. " +
  "Free some space, and try again.";
const REFUSED =
  "This browser will not let Cardpit store your chips. Allow this site to keep data, " +
  "or leave private browsing, and reload the page.";

/** One site may publish several Cardpits, each in a folder with a store of its own. */
export const NAME = `cardpit ${new URL("../../../", import.meta.url).pathname}`;
export const BLOCK = 16_384;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class StoredFile {
  #database;
  #claim;

  /**
   * Take the file from any other tab.
   * @param {string} claim this tab's, which no other has
   */
  static async claim(claim) {
    let database;
    try {
      const opening = indexedDB.open(NAME, 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore("blocks");
        opening.result.createObjectStore("about");
      };
      database = await resultOf(opening);
    } catch {
      throw new Trouble(REFUSED);
    }
    const file = new StoredFile(database, claim);
    await file.#transact("readwrite", (_, about) => resultOf(about.put(claim, "claim")), false);
    return file;
  }

  /**
   * @param {IDBDatabase} database
   * @param {string} claim
   */
  constructor(database, claim) {
    this.#database = database;
    this.#claim = claim;
  }

  /** The whole file, which is empty on a first visit. */
  async read() {
    /** @type {Uint8Array[]} */
    const blocks = await this.#transact("readonly", (blocks) => resultOf(blocks.getAll()));
    const contents = new Uint8Array(blocks.reduce((size, block) => size + block.length, 0));
    for (const [number, block] of blocks.entries()) contents.set(block, number * BLOCK);
    return contents;
  }

  /**
   * @param {Map<number, Uint8Array>} changed blocks, by their numbers
   * @param {number} size the file's
   * @param {Uint8Array} [replaced] a file to set aside, in place of the last that was
   */
  save(changed, size, replaced) {
    return this.#transact("readwrite", async (blocks, about) => {
      for (const [number, block] of changed) blocks.put(block, number);
      blocks.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK)));
      if (replaced) about.put(replaced, "set aside");
    });
  }

  /**
   * The file that a backup or an upgrade last replaced.
   * @returns {Promise<Uint8Array | undefined>}
   */
  setAside() {
    return this.#transact("readonly", (_, about) => resultOf(about.get("set aside")));
  }

  async hasSetAside() {
    return 0 < (await this.#transact("readonly", (_, about) => resultOf(about.count("set aside"))));
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(blocks: IDBObjectStore, about: IDBObjectStore) => Promise<T>} work
   */
  async #transact(mode, work, claimed = true) {
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      transaction = this.#database.transaction(["blocks", "about"], mode, { durability: "strict" });
      const [blocks, about] = [transaction.objectStore("blocks"), transaction.objectStore("about")];
      const ended = new Promise((resolve) => {
        for (const end of ["complete", "abort"]) {
          transaction?.addEventListener(end, () => resolve(end));
        }
      });
      if (claimed && (await resultOf(about.get("claim"))) !== this.#claim) {
        throw new Trouble(TAKEN_OVER);
      }
      const result = await work(blocks, about).catch((error) => {
        if (!transaction?.error) transaction?.abort(); // or the part that was done would be kept
        throw error;
      });
      if ((await ended) === "abort") throw transaction.error;
      return result;
    } catch (error) {
      if (error instanceof Trouble) throw error;
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      throw new Trouble(full ? FULL : REFUSED);
    }
  }
}
