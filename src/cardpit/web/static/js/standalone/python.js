// Starting Python in a worker, from the files that `make site` writes to `python/`.

import { Trouble, tell } from "./calls.js";

/** `cardpit/standalone/hosting.py` knows this path too. */
export const STORE = "/store/cardpit.db";

const FOLDER = new URL("../../../python/", import.meta.url).href;
const RUNTIME = ["pyodide.asm.wasm", "python_stdlib.zip"];
const LIBRARIES = "/libraries";
/** The part of the progress bar that stands for the download. */
const DOWNLOADING = 0.8;

/** @type {any} Pyodide, once it has started */
export let python;

/** @param {string[]} packs the archives of Python packages to install */
export async function startPython(packs) {
  const failed = reportDownloads([...RUNTIME, ...packs]);
  const loading = import(`${FOLDER}pyodide.mjs`).then(({ loadPyodide }) =>
    loadPyodide({ indexURL: FOLDER, env: { PYTHONPATH: LIBRARIES } }),
  );
  // Pyodide would wait for ever for a file that it could not fetch.
  const [started, ...archives] = await Promise.race([
    Promise.all([loading, ...packs.map(download)]),
    failed,
  ]);
  python = started;
  for (const archive of archives) unpack(python.FS, archive);
  python.FS.mkdir("/store");
  // Almost nothing made by an import is garbage, and looking for it slows the start.
  python.runPython(
    "import gc, importlib; gc.set_threshold(100_000); importlib.invalidate_caches()",
  );
}

/**
 * What a Python function returned, as plain JavaScript.
 * @param {any} result
 */
export function plain(result) {
  const converted = result?.toJs?.() ?? result;
  result?.destroy?.();
  return converted;
}

/**
 * Count the bytes of these files as they arrive, whether Pyodide asks for them or we do.
 * @param {string[]} names
 * @returns {Promise<never>} rejected if one of them cannot be had
 */
function reportDownloads(names) {
  const plainFetch = fetch;
  const sizes = plainFetch(`${FOLDER}sizes.json`).then((response) => response.json());
  let [arrived, told] = [0, -1];

  /** @param {Response} response */
  async function count(response) {
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const [reader, size] = [response.clone().body?.getReader(), await sizes];
    const total = names.reduce((sum, name) => sum + size[name], 0);
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      arrived += piece.value.length;
      const percent = Math.floor((100 * arrived) / total);
      const words = percent < 100 ? `Loading Python: ${percent}%` : "Starting Python";
      if (percent > told) tell("progress", words, (DOWNLOADING * percent) / 100);
      told = percent;
    }
  }

  return new Promise((_, reject) => {
    const fail = () => reject(new Trouble("Cardpit could not load. Reload the page when online."));
    self.fetch = (address, init) => {
      const response = plainFetch(address, init);
      if (names.some((name) => `${address}`.endsWith(name))) response.then(count).catch(fail);
      return response;
    };
  });
}

/** @param {string} name */
async function download(name) {
  const { body } = await fetch(FOLDER + name);
  const inflated = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await inflated.arrayBuffer());
}

/**
 * A pack is a line of JSON with each file's path and size, and then their contents. Unlike a zip
 * or a tar, it can become files with no work by Python and no copying.
 * @param {any} files Emscripten's file system
 * @param {Uint8Array} pack
 */
function unpack(files, pack) {
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  const folders = new Set(Object.keys(sizes).map((path) => path.replace(/[^/]*$/, "")));
  for (const folder of folders) files.mkdirTree(`${LIBRARIES}/${folder}`);
  for (const [path, size] of Object.entries(sizes)) {
    files.writeFile(`${LIBRARIES}/${path}`, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
