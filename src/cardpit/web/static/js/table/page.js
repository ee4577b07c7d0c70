// What the screen does apart from any one view: messages, dialogs and being turned away.

import { here } from "../common/address.js";
import { api, Refusal } from "../common/api.js";
import { byId, fill, h } from "../common/dom.js";
import { showAgain } from "../common/router.js";
import { after, listen } from "../common/screen.js";

const PROBLEM_MS = 8000;
const ASK_AGAIN_MS = 3000;

let cancelDismissal = () => {};

/**
 * Say why something was not done. It goes once the player, or the table, has moved on.
 * @param {string} message
 */
export function problem(message) {
  const said = fill(byId("problem"), message);
  const heading = document.querySelector("dialog[open] > form");
  if (heading) heading.after(said);
  else byId("notes").prepend(said);
  said.scrollIntoView({ block: "nearest" });
  cancelDismissal();
  cancelDismissal = after(PROBLEM_MS, dismissProblem);
}

export function dismissProblem() {
  fill(byId("problem"));
}

/** A message that was shown in a dialog goes when that closes. */
export function prepareDialogs() {
  listen(
    window,
    "close",
    ({ target }) => target === byId("problem").parentElement && dismissProblem(),
    { capture: true },
  );
}

/** The table's own, and not those that the page keeps over every screen. */
export function dialogs() {
  return [...document.querySelectorAll("dialog")].filter(({ dataset }) => !("lasting" in dataset));
}

export function closeDialogs() {
  for (const dialog of dialogs()) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  byId(id, HTMLDialogElement).showModal();
}

/** @param {string} reason why there is no table to show */
export function turnAway(reason) {
  document.body.dataset.mode = "gone";
  document.title = "Cardpit";
  closeDialogs();
  fill(byId("status"), reason);
  if (here().pathname.startsWith("/table/")) returnWhenLetBack(false);
}

/** @param {boolean} removed the server has already said so */
async function returnWhenLetBack(removed) {
  try {
    await api(here().pathname.replace("/table/", "/tables/"));
    if (removed) showAgain();
  } catch (error) {
    if (!(error instanceof Refusal && (error.status === 403 || (removed && error.passing)))) return;
    const mend = "If that was a mistake, they can let you back. This page will follow by itself.";
    if (!removed) byId("status").append(h("p", { class: "help" }, mend));
    after(ASK_AGAIN_MS, () => returnWhenLetBack(true));
  }
}
