// What one tab tells this browser's others.

import { listen } from "./screen.js";

const channel = new BroadcastChannel("cardpit");

/** @param {"chips" | "player"} change the player's balance, or who the player is */
export function tellOtherTabs(change) {
  channel.postMessage(change);
}

// A tab that stayed open would show one player's seat, and make another's moves.
channel.addEventListener("message", ({ data }) => data === "player" && location.reload());

/**
 * Call `look` whenever the player's chips may have changed elsewhere.
 * @param {() => unknown} look
 */
export function whenChipsMayChange(look) {
  listen(channel, "message", () => look());
  listen(document, "visibilitychange", () => document.hidden || look());
  listen(window, "focus", () => look());
}
