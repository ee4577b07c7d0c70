// The page's side of the service worker: saving the site for offline use, and taking a new version.

import { hundredths } from "../common/amounts.js";
import { onProgress, request } from "./client.js";

/** How long the player must have touched nothing. */
const IDLE_MS = 10_000;
const LOOK_MS = 1000;
const BETWEEN_ROUNDS =
  "body:is([data-mode=betting], [data-mode=result], [data-mode=broke]), .doors";

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let [started, stopped, touched] = [false, false, 0];
let words = "";

/** @param {string} news for the lobby, which may not be in sight yet */
function say(news = words) {
  words = news;
  document.getElementById("offline")?.replaceChildren(words);
}

function sayIfSaved() {
  if (registration?.active) say("Cardpit is saved on this device, and works with no signal.");
  else if (registration?.installing) say("Saving Cardpit, so that it works with no signal…");
  else say("Cardpit is not saved on this device, so it needs a signal to start.");
}

function followInstalling() {
  registration?.installing?.addEventListener("statechange", sayIfSaved);
  sayIfSaved();
}

/** Browsers have no service workers on plain HTTP, except from this machine. */
async function register() {
  const { serviceWorker } = navigator;
  registration = await serviceWorker?.register("service-worker.js").catch(() => undefined);
  registration ??= await serviceWorker?.getRegistration().catch(() => undefined);
  followInstalling();
  if (!registration) return;
  registration.onupdatefound = followInstalling;
  serviceWorker.oncontrollerchange = reloadIfOld;
  setInterval(takeNewVersion, LOOK_MS);
}

/** An installed app is seldom opened afresh, so it looks whenever it comes back. */
function lookForNewVersion() {
  if (!started || document.hidden) return;
  if (registration?.active) registration.update().catch(() => {});
  else register();
}

/** From now on every file is the service worker's version, so the page must be too. */
async function reloadIfOld() {
  const page = await (await fetch("./")).text();
  const same = page.includes(`data-version="${document.documentElement.dataset.version}"`);
  // A tab that another has taken over from would take over again.
  if (!same && !stopped) location.reload();
}

/** Nothing on the screen is being used, and none of it would be lost by a reload. */
function idle() {
  const leftAlone = document.hidden || performance.now() - touched > IDLE_MS;
  const open = document.querySelector("dialog[open], [aria-busy=true]");
  return leftAlone && !stopped && !open && document.querySelector(BETWEEN_ROUNDS);
}

async function takeNewVersion() {
  if (!registration?.waiting || !registration.active || !idle()) return;
  const response = await request("/api/me/tables");
  /** @type {Api["OpenTable"][]} */
  const tables = response.ok ? await response.json() : [];
  if (idle() && !tables.some(({ staked }) => hundredths(staked)))
    registration.waiting?.postMessage("");
}

/** Start again after a stop. If the fault was this version's, a waiting one may have mended it. */
export function startAgain() {
  const waiting = registration?.waiting;
  if (!waiting) return location.reload();
  waiting.onstatechange = () => location.reload();
  waiting.postMessage("");
}

// Until Python has started, it has the connection to itself.
onProgress(({ share, failed }) => {
  stopped = failed;
  if (started || !(failed || share >= 1)) return;
  started = true;
  register();
});
for (const type of ["pointerdown", "keydown", "screen"]) {
  addEventListener(
    type,
    () => {
      touched = performance.now();
    },
    { capture: true },
  );
}
addEventListener("screen", () => say());
addEventListener("online", lookForNewVersion);
document.addEventListener("visibilitychange", lookForNewVersion);
