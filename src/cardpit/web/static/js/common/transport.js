// The one way to Python. Every request, download and socket passes here, and goes to the server or,
// in the standalone edition, to the worker that runs the same routes in this browser.

import { h } from "./dom.js";

export const STANDALONE = document.documentElement.dataset.edition === "standalone";

/** It only starts Python, and holds requests until that is ready, so the page shows meanwhile. */
const client = STANDALONE ? await import("../standalone/client.js") : null;

/**
 * @param {string} path such as `/api/games`
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
export function request(path, init = {}) {
  return client ? client.request(path, init) : fetch(path, init);
}

/**
 * @param {string} path
 * @returns {Pick<WebSocket, "onmessage" | "onclose" | "close">}
 */
export function socket(path) {
  if (client) return client.socket(path);
  return new WebSocket(location.origin.replace("http", "ws") + path);
}

/**
 * Hand the player a file.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
}

/**
 * Save what a route answers, under the name that it gives. A refusal is shown beside the link.
 * @param {HTMLAnchorElement} link
 */
async function download(link) {
  const path = link.pathname + link.search;
  link.ariaDisabled = "true";
  link.parentElement?.querySelector(".error")?.remove();
  const response = await request(path).finally(() => link.removeAttribute("aria-disabled"));
  if (!response.ok)
    return link.after(h("p", { class: "error", role: "alert" }, (await response.json()).error));
  const named = response.headers.get("content-disposition")?.match(/filename="?([^";]+)/);
  save(await response.blob(), named?.[1] ?? link.pathname.replace(/.*\//, ""));
}

// A browser fetches a link's file by itself, which it can do only from a server.
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!STANDALONE || !link?.matches('[download][href^="/api/"]')) return;
  event.preventDefault();
  if (!link.ariaDisabled) download(link);
});
