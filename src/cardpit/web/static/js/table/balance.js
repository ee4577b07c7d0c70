// A player's own chips can change at another table, which this table's updates do not tell.

import { api, messageOf } from "../common/api.js";
import { every } from "../common/screen.js";
import { tellOtherTabs, whenChipsMayChange } from "../common/tabs.js";

/** Another device, or a terminal, cannot tell this page, so it also looks now and then. */
const LOOK_MS = 15_000;

/** @param {TableView} view */
function chipsIn({ you }) {
  return `${you.balance} ${you.available} ${you.staked_elsewhere}`;
}

/**
 * @param {() => TableView} present the view that the page has
 * @param {(view: TableView) => void} correct takes that view again, with other chips
 */
export function followBalance(present, correct) {
  let looks = 0;
  const look = async () => {
    const { id, night, you } = present();
    if (night || you.balance === null) return;
    const number = ++looks;
    const view = await api(`/tables/${id}`).catch(messageOf);
    const latest = number === looks && view.version === present().version;
    if (latest && chipsIn(view) !== chipsIn(present())) correct(view);
  };
  whenChipsMayChange(look);
  every(LOOK_MS, () => document.hidden || look());
}

/**
 * @param {TableView} view
 * @param {TableView} before
 */
export function announceBalance(view, before) {
  if (!view.night && chipsIn(view) !== chipsIn(before)) tellOtherTabs("chips");
}
