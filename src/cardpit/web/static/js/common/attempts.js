// One request at a time, so that a double tap cannot answer twice or spend a link twice.

import { messageOf, Refusal } from "./api.js";
import { byId, fill } from "./dom.js";
import { lifetime } from "./screen.js";

/** @type {AbortSignal | null} the lifetime of the screen that is waiting, if one is */
let busy = null;

/**
 * @param {() => Promise<unknown>} work
 * @param {(refusal: Refusal) => boolean} [blame] shows a refusal at its field, if it has one
 */
export async function attempt(work, blame) {
  if (busy === lifetime()) return;
  busy = lifetime();
  fill(byId("problem"));
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal && blame?.(error)) return;
    fill(byId("problem"), messageOf(error)).scrollIntoView({ block: "nearest" });
  } finally {
    busy = null;
  }
}
