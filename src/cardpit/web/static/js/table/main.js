// Finds the table that the address names: /play/GAME is the player's own, /table/ID a shared one.

import { here, rewrite } from "../common/address.js";
import { api, messageOf, signIn } from "../common/api.js";
import { acknowledge, objectInAddress, rulesInAddress } from "../common/games.js";
import { go } from "../common/router.js";
import { prepareInvitation } from "./company.js";
import { listenForKeys } from "./keys.js";
import { openDialog, prepareDialogs, turnAway } from "./page.js";
import { Table } from "./table.js";
import { readTelevision, TELEVISION, VIEW_QUERY } from "./television.js";

/**
 * A link may bring rules for the player's own table, and bets to put on its spots.
 * @param {string} game
 * @returns {Promise<TableView>}
 */
async function ownTable(game) {
  const query = here().searchParams;
  const under = async (/** @type {unknown} */ rules) =>
    acknowledge(await api("/own-table", { game, rules }));
  if (query.has("rules")) return under(rulesInAddress());
  /** @type {TableView} */
  const view = await api("/own-table", { game });
  // A game's own door leads back from its other tables, but leaves a player's own rules alone.
  // Whoever takes it with a hand in play has come back to finish that hand.
  const leaving = query.has("plain") && view.phase !== "choosing";
  return leaving && (view.next_felt ?? view.felt).featured ? under({}) : view;
}

/** @param {string} name */
async function join(name) {
  const { pathname, searchParams } = here();
  const own = pathname.startsWith("/play/");
  await signIn();
  /** @type {TableView} */
  const view = await (own ? ownTable(name) : api(`/tables/${name}${VIEW_QUERY}`));
  const setByLink = own && (searchParams.has("rules") || searchParams.has("bets"));
  const bets = setByLink ? objectInAddress("bets") : null;
  if (TELEVISION && !view.shared) return go(pathname, { replace: true });
  // A reload must not bring back a link's rules, after the player has changed them.
  if (!view.shared) rewrite(`/play/${view.felt.game}`);
  const table = new Table(view, bets);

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
  document.body.dataset.game = name; // a chosen game's felt has its colour during the wait
  readTelevision();
  prepareDialogs();
  listenForKeys();
  await join(name).catch((error) => turnAway(messageOf(error)));
}
