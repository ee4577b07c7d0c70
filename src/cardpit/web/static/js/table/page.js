// What the page does apart from any one view: messages, dialogs and being turned away.

import { api, Refusal } from "../common/api.js";
import { byId, fill, h } from "../common/dom.js";

const PROBLEM_MS = 8000;
const ASK_AGAIN_MS = 3000;

let problemTimer = 0;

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
  clearTimeout(problemTimer);
  problemTimer = setTimeout(dismissProblem, PROBLEM_MS);
}

export function dismissProblem() {
  fill(byId("problem"));
}

addEventListener(
  "close",
  ({ target }) => target === byId("problem").parentElement && dismissProblem(),
  { capture: true },
);

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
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
  if (location.pathname.startsWith("/table/")) returnWhenLetBack(false);
}

/** @param {boolean} removed the server has already said so */
async function returnWhenLetBack(removed) {
  try {
    await api(location.pathname.replace("/table/", "/tables/"));
    if (removed) location.reload();
  } catch (error) {
    if (!(error instanceof Refusal && (error.status === 403 || (removed && error.passing)))) return;
    const mend = "If that was a mistake, they can let you back. This page will follow by itself.";
    if (!removed) byId("status").append(h("p", { class: "help" }, mend));
    setTimeout(returnWhenLetBack, ASK_AGAIN_MS, true);
  }
}
