// The one way to Python. Every request, download and socket passes here, and goes to the server or,
// in the standalone edition, to the worker that runs the same routes in this browser.

export const STANDALONE = document.documentElement.dataset.edition === "standalone";

/** It is not awaited, so that the page shows while Python loads. */
export const client = STANDALONE ? import("../standalone/client.js") : null;

/**
 * @param {string} path such as `/api/games`
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
export async function request(path, init = {}) {
  return client ? (await client).request(path, init) : fetch(path, init);
}

/**
 * @param {string} path
 * @returns {Promise<Pick<WebSocket, "onmessage" | "onclose" | "close">>}
 */
export async function socket(path) {
  if (client) return (await client).socket(path);
  return new WebSocket(location.origin.replace("http", "ws") + path);
}

/**
 * Hand the player a file.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/**
 * Save what a route answers, under the name that it gives.
 * @param {string} path
 */
export async function download(path) {
  const response = await request(path);
  if (!response.ok) throw new Error((await response.json()).error);
  const named = response.headers.get("content-disposition")?.match(/filename="?([^";]+)/);
  save(await response.blob(), named?.[1] ?? path.replace(/^.*\/|\?.*$/g, ""));
}

// A browser fetches a link's file by itself, which it can do only from a server.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a[download][href^="/api/"]');
  if (!STANDALONE || !link) return;
  event.preventDefault();
  download(link.getAttribute("href") ?? "");
});
