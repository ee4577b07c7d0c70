// Cards in motion. A tap or a key finishes it at once.

import { skipWith } from "../common/presses.js";
import { whileShown } from "../common/screen.js";
import { settings } from "../common/settings.js";
import { sound } from "./sound.js";

const REACTION_MS = 300;
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
let skipping = false;

skipWith(() => {
  const moves = document.getAnimations().filter(({ id }) => id === "cards");
  for (const move of moves) move.finish();
  skipping ||= moves.length > 0;
  return moves.length > 0;
});

/** A new scene starts, which an earlier tap does not skip. */
export function begin() {
  skipping = false;
}

function still() {
  return skipping || reduced.matches || !settings.animation || document.hidden;
}

/**
 * Put an element in a new parent, sliding it across from where it was.
 * @param {Element} parent
 * @param {Element} element
 */
export function moveTo(parent, element) {
  const from = element.getBoundingClientRect().x;
  parent.append(element);
  const translate = [`${from - element.getBoundingClientRect().x}px`, "0px"];
  if (!still()) element.animate({ translate }, { duration: 350, easing: "ease-out" });
}

/**
 * Draw the eye to a figure that has changed.
 * @param {Element} element
 */
export function pulse(element) {
  if (!still()) element.animate({ scale: [1, 1.2, 1] }, { duration: 500, easing: "ease-out" });
}

/**
 * @param {Element[]} elements animated one after another
 * @param {(element: Element) => Keyframe[]} frames
 * @param {number} step milliseconds between them
 */
async function inTurn(elements, frames, step) {
  if (elements.length) sound("card");
  if (still()) return;
  const timing = { id: "cards", duration: 230, easing: "ease-out" };
  const moves = elements.map((element, n) =>
    element.animate(frames(element), { ...timing, delay: n * step, fill: "backwards" }),
  );
  await whileShown(Promise.allSettled(moves.map((move) => move.finished)));
}

/**
 * @param {Element[]} cards
 * @param {Element} felt they come from the middle of its far edge
 */
export function slideIn(cards, felt) {
  const { x, y, width } = felt.getBoundingClientRect();
  const frames = (/** @type {Element} */ card) => {
    const home = card.getBoundingClientRect();
    const translate = `${x + width / 2 - home.x - home.width / 2}px ${y - home.bottom}px`;
    return [{ translate, rotate: "-25deg", opacity: 0 }, { opacity: 1, offset: 0.25 }, {}];
  };
  return inTurn(cards, frames, Math.min(75, 850 / cards.length));
}

/** @param {Element[]} cards */
export function flip(cards) {
  const sides = cards.flatMap((card) => [...card.children]);
  const frames = () => [{ transform: "rotateY(180deg)" }, { transform: "none" }];
  return inTurn(sides, frames, Math.min(80, 500 / cards.length));
}

/**
 * A moment's rest after the last card. A tap that was meant to skip the dealing, but comes just too
 * late, lands here and not on the buttons that follow.
 * @param {Element} felt
 */
export async function rest(felt) {
  if (still()) return;
  await whileShown(
    Promise.allSettled([felt.animate(null, { id: "cards", duration: REACTION_MS }).finished]),
  );
}
