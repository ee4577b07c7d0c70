// The first worker. It has the store, and nothing leaves it until the store has been saved.

import { answerCalls, inTurns, tell, wordsFor } from "./calls.js";
import { plain, python, STORE, startPython } from "./python.js";
import { BLOCK, NAME, StoredFile } from "./storage.js";

const TRY_AGAIN = 1013; // a WebSocket's close code

/** @type {any} */ let table; // a `cardpit.standalone.table.Table`
/** @type {StoredFile} */ let stored;
/** The blocks of the file in memory that differ from the stored ones. */
const unsaved = new Set();
/** Goes up whenever the file changes, so that the calculator's copy is sent only when it is old. */
let revision = 0;
/** @type {Map<number, any>} the function that closes each open socket */
const sockets = new Map();
const inTurn = inTurns();

/** Says whether the store has an earlier format, which the calculator must upgrade. */
async function start() {
  const claim = crypto.getRandomValues(new Uint32Array(4)).join();
  const claiming = StoredFile.claim(claim).then((file) => {
    stored = file;
    // The claim alone stops an earlier tab from writing. This only lets it say so at once.
    const tabs = new BroadcastChannel(NAME);
    tabs.onmessage = () => stored.hasSetAside().catch(stop);
    tabs.postMessage("claimed");
    return file.read();
  });
  const [, contents] = await Promise.all([startPython(["table.pack", "cardpit.pack"]), claiming]);
  python.FS.writeFile(STORE, contents, { canOwn: true });
  noteWrites(python.FS.lookupPath(STORE).node);
  tell("progress", "Opening your records", 0.9);
  return module().needs_upgrade();
}

function module() {
  return python.pyimport("cardpit.standalone.table");
}

/** @param {string} [trouble] why the store cannot be opened, if that is already known */
function open(trouble) {
  table = module().Table(trouble);
}

/** @param {unknown} why */
function stop(why) {
  tell("stopped", wordsFor(why));
}

/** @param {any} file Emscripten's node for the store. SQLite reaches it by these functions. */
function noteWrites(file) {
  const { write } = file.stream_ops;
  /** @type {(stream: any, from: any, offset: number, size: number, at: number) => number} */
  const noting = (stream, from, offset, size, at) => {
    for (let block = Math.floor(at / BLOCK); block * BLOCK < at + size; block++) unsaved.add(block);
    return write(stream, from, offset, size, at);
  };
  file.stream_ops = { ...file.stream_ops, write: noting };
}

/** @param {Uint8Array} contents */
function rewrite(contents) {
  for (const id of sockets.keys()) closeSocket(id, TRY_AGAIN, "");
  table?.let_go();
  python.FS.writeFile(STORE, contents);
  revision++;
}

/**
 * If the browser will not take the changes, they are undone in memory too.
 * @param {Uint8Array} [replaced]
 */
async function save(replaced) {
  if (!unsaved.size) return;
  const { FS } = python;
  if (FS.analyzePath(`${STORE}-journal`).exists) {
    const crash = new Error("Python stopped in the middle of a commit.");
    stop(crash);
    throw crash;
  }
  const [file, { size }] = [FS.open(STORE, "r"), FS.stat(STORE)];
  const changed = new Map();
  for (const number of unsaved) {
    const block = new Uint8Array(BLOCK);
    changed.set(number, block.slice(0, FS.read(file, block, 0, BLOCK, number * BLOCK)));
  }
  FS.close(file);
  unsaved.clear();
  revision++;
  try {
    await stored.save(changed, size, replaced);
  } catch (error) {
    await stored.read().then(rewrite, stop);
    unsaved.clear();
    throw error;
  }
}

/**
 * Do a job in its turn, and give its result only when what it changed is stored.
 * @template {unknown[]} A
 * @param {(...args: A) => unknown} job
 */
function saving(job) {
  return (/** @type {A} */ ...args) =>
    inTurn(async () => {
      const result = await job(...args);
      await save();
      return result;
    });
}

/**
 * @param {number} id
 * @param {string} path
 */
function openSocket(id, path) {
  /** @type {<A extends unknown[]>(pass: (...args: A) => void) => (...args: A) => void} */
  const whenSaved =
    (pass) =>
    (...args) => {
      // A save that fails closes the socket, so nothing that was undone is ever sent.
      inTurn(() => save().then(() => sockets.has(id) && pass(...args))).catch(() => {});
    };
  const onText = whenSaved((/** @type {string} */ text) => tell("message", id, text));
  const onClose = whenSaved(closeSocket.bind(null, id));
  sockets.set(id, table.open_socket(path, onText, onClose));
}

/**
 * @param {number} id
 * @param {number} code
 * @param {string} reason
 */
function closeSocket(id, code, reason) {
  const close = sockets.get(id);
  if (!sockets.delete(id)) return;
  close();
  close.destroy();
  tell("closed", id, code, reason);
}

/**
 * Put another file in the store's place, and set the present one aside.
 * @param {Uint8Array} contents
 */
async function replace(contents) {
  const replaced = python.FS.readFile(STORE);
  rewrite(contents);
  await save(replaced);
  open();
}

answerCalls({
  start,
  open: saving(open),
  answer: saving(async (method, path, body) => plain(await table.answer(method, path, body))),
  keepNotes: saving((notes) => table.keep_notes(notes)),
  copy: saving((known) => (known === revision ? undefined : [revision, python.FS.readFile(STORE)])),
  replace: saving(replace),
  setAside: () => stored.setAside(),
  hasSetAside: () => stored.hasSetAside(),
  openSocket: saving(openSocket),
  closeSocket: saving(closeSocket),
});
