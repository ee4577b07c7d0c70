// Keeps one version of the site whole, so that it works offline. `scripts/site/offline.py` fills
// in the list of files, and writes this to the top of the site, where it can answer for all of it.

/** @type {Record<string, string>} each file's hash, by its path. The page's path is empty. */
const FILES = {};

const worker = /** @type {any} */ (self);
const TOP = worker.registration.scope;
const CACHE = `cardpit ${TOP}`;

/**
 * A file is kept under its hash. So two versions can lie side by side without mixing, and a new one
 * fetches only what has changed.
 * @param {string} path
 */
function keyOf(path) {
  return `${TOP}${path}?${encodeURIComponent(FILES[path])}`;
}

/**
 * The browser refuses a download that is cut short or belongs to another version.
 * @param {string} path
 */
async function file(path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(keyOf(path), { ignoreVary: true });
  if (kept) return kept;
  const integrity = FILES[path];
  // On a first visit, the browser's own cache has most of it already.
  const fetched = await fetch(TOP + path, { integrity, cache: "force-cache" }).catch(() =>
    fetch(TOP + path, { integrity, cache: "reload" }),
  );
  await cache.put(keyOf(path), fetched.clone());
  return fetched;
}

async function dropOtherVersions() {
  const { installing, waiting } = worker.registration;
  if (installing || waiting) return; // some files are a newer version's, which will tidy up itself
  const [cache, wanted] = [await caches.open(CACHE), new Set(Object.keys(FILES).map(keyOf))];
  for (const key of await cache.keys()) if (!wanted.has(key.url)) await cache.delete(key);
}

// If one file cannot be had, this version is not installed, and the last one stays.
worker.oninstall = (/** @type {any} */ event) => {
  event.waitUntil(Promise.all(Object.keys(FILES).map(file)));
};

// The page says when it is between rounds.
worker.onmessage = () => worker.skipWaiting();

worker.onactivate = (/** @type {any} */ event) => {
  event.waitUntil(worker.clients.claim().then(dropOtherVersions));
};

worker.onfetch = (/** @type {any} */ event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  const path = address.slice(TOP.length).replace(/^index\.html$/, "");
  if (address.startsWith(TOP) && Object.hasOwn(FILES, path)) event.respondWith(file(path));
};
