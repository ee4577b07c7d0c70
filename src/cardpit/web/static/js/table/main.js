// Finds the table that the address names: /play/GAME is the player's own, /table/ID a shared one.

import { here, rewrite } from "../common/address.js";
import { api, messageOf, signIn } from "../common/api.js";
import { go } from "../common/router.js";
import { prepareInvitation } from "./company.js";
import { listenForKeys } from "./keys.js";
import { openDialog, prepareDialogs, turnAway } from "./page.js";
import { Table } from "./table.js";
import { readTelevision, TELEVISION, VIEW_QUERY } from "./television.js";

/** @param {string} name */
async function join(name) {
  const { pathname } = here();
  const own = pathname.startsWith("/play/");
  await signIn();
  /** @type {TableView} */
  const view = await (own
    ? api("/own-table", { game: name })
    : api(`/tables/${name}${VIEW_QUERY}`));
  if (TELEVISION && !view.shared) return go(pathname, { replace: true });
  if (!own && !view.shared) rewrite(`/play/${view.felt.game}`);
  const table = new Table(view);

  if (view.shared) {
    await prepareInvitation(table.connection.path).catch(messageOf);
    if (location.hash === "#invite") {
      rewrite(pathname);
      openDialog("invite");
    }
  }
}

/** @param {string} name a game's, or a table's id */
export async function show(name) {
  document.body.dataset.mode = "loading";
  readTelevision();
  prepareDialogs();
  listenForKeys();
  await join(name).catch((error) => turnAway(messageOf(error)));
}
