// A tap, a click or a key makes only a move that the player could see. On a screen that calls
// `judgePresses`, no control hears of a press that:
//   - skipped the dealing;
//   - began before the control was there, like a finger or a key that is still held down;
//   - is the second half of a double tap, and so lands on whatever the first half put there.
// Controls that are meant to be tapped twice, such as spots, are marked `data-repeats`.

import { onLeave } from "./screen.js";

const CONTROLS = "button, a, label, input, select, textarea, summary";
const REPEATING = "[data-repeats], input, textarea";
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [350, 30];

let judging = false;
let skip = () => false;
/** The latest press of a finger or a mouse. It is `open` until its click has come. */
let press = {
  /** @type {Element | null} */
  control: null,
  x: 0,
  y: 0,
  lifted: -Infinity,
  open: false,
  skipped: false,
  second: false,
  mayRepeat: false,
};

/** Presses are followed on every screen, since a double tap can begin on the one before. */
export function judgePresses() {
  judging = true;
  onLeave(() => {
    judging = false;
  });
}

/** @param {() => boolean} finish ends any dealing, and says whether there was some */
export function skipWith(finish) {
  skip = finish;
}

/** @param {Event} event */
function skips({ target }) {
  // A dialog covers the cards, so a press there is meant for the dialog.
  return !(target instanceof Element && target.closest("dialog")) && skip();
}

/** @param {Event} event */
function controlUnder({ target }) {
  if (target instanceof HTMLDialogElement) return target; // its backdrop closes it
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/** @param {PointerEvent} event */
function begin(event) {
  const { clientX: x, clientY: y, timeStamp, pointerType } = event;
  const control = controlUnder(event);
  // Phones do not all count taps, as they do a mouse's clicks.
  const near = Math.hypot(x - press.x, y - press.y) < DOUBLE_TAP_PIXELS;
  const second = pointerType !== "mouse" && near && timeStamp - press.lifted < DOUBLE_TAP_MS;
  const mayRepeat = !press.skipped && [press.control, control].every((c) => c?.closest(REPEATING));
  press = {
    control,
    x,
    y,
    lifted: timeStamp,
    open: true,
    skipped: skips(event),
    second,
    mayRepeat,
  };
}

/** @param {MouseEvent} event a click, or the `mousedown` before it, which would move the focus */
function judge(event) {
  // A key's click has no `detail`, and a screen reader's may have no press before it.
  if (!event.detail || !press.open) return;
  if (event.type === "click") press.open = false;
  if (!judging) return;
  const control = controlUnder(event);
  const doubled = (press.second || event.detail > 1) && !press.mayRepeat;
  if (press.skipped || (control && (doubled || control !== press.control))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** @param {PointerEvent} event */
function end({ type, timeStamp }) {
  // A touch that became a scroll has no click, and is no half of a double tap.
  if (type === "pointercancel") Object.assign(press, { open: false, lifted: -Infinity });
  else press.lifted = timeStamp;
}

/** @param {KeyboardEvent} event */
function judgeKey(event) {
  const held = event.repeat;
  if (!judging || (!held && !skips(event))) return;
  event.stopImmediatePropagation();
  // Other keys still type, scroll and work the browser. So does a held space, except on a button.
  const spacePresses = !held || event.target instanceof HTMLButtonElement;
  if (event.key === "Enter" || (event.key === " " && spacePresses)) event.preventDefault();
}

const first = { capture: true };
addEventListener("pointerdown", begin, first);
addEventListener("pointerup", end, first);
addEventListener("pointercancel", end, first);
addEventListener("mousedown", judge, first);
addEventListener("click", judge, first);
addEventListener("keydown", judgeKey, first);
