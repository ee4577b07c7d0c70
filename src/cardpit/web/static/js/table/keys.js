// Playing by keyboard. A letter makes its choice, and Enter deals because focus is kept on Deal.

import { byId } from "../common/dom.js";
import { listen } from "../common/screen.js";

/**
 * The control that each mode expects to be used next. For a choice, as for new rules, that is the
 * group and not a button, so that a second Enter cannot agree to anything.
 * @type {Record<string, string | undefined>}
 */
const NEXT = { choosing: "choices", betting: "deal", result: "deal", broke: "top-up" };
const TYPED_IN = "input:not([type=radio]), textarea, select";

/** Whether the keys belong to something other than the game. */
function occupied() {
  return document.querySelector("dialog[open]") || document.activeElement?.matches(TYPED_IN);
}

/** The id of the control to be used next, if there is one. New rules come before Deal. */
export function nextControl() {
  const { classList, dataset } = document.body;
  const next = NEXT[dataset.mode ?? ""];
  return next === "deal" && classList.contains("new-rules") ? "unread-rules" : next;
}

function focusNext() {
  const next = nextControl();
  if (next && !occupied()) byId(next).focus({ preventScroll: true });
}

/** When the control that had focus has gone, focus moves to what comes next. */
export function keepFocus() {
  const active = document.activeElement;
  if (active !== document.body && active instanceof HTMLElement && active.offsetParent) return;
  // Some browsers leave focus on a field that has just been hidden.
  if (active instanceof HTMLElement) active.blur();
  focusNext();
}

/** @param {KeyboardEvent} event */
function chooseByKey({ key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || occupied()) return;
  if (document.body.dataset.mode !== "choosing") return;
  for (const choice of byId("choices").querySelectorAll("button")) {
    if (choice.getAttribute("aria-keyshortcuts") === key.toLowerCase()) choice.click();
  }
}

/**
 * A click that a key made has no `detail`. Then focus stays, for someone who is tabbing about.
 * @param {MouseEvent} event
 */
function focusAfterClick(event) {
  const onControl = document.activeElement !== document.body;
  // The chip that was clicked may have been drawn afresh, so its path is asked and not its parents.
  const betting = ["felt", "bets", "talk"].some((id) => event.composedPath().includes(byId(id)));
  if (event.detail && (betting || !onControl) && !String(getSelection())) focusNext();
}

export function listenForKeys() {
  listen(window, "keydown", chooseByKey);
  listen(window, "click", focusAfterClick);
  listen(window, "close", focusNext, { capture: true });
}
