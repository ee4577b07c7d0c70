// The end of a games night: its final standings, and going on to another.

import { here } from "../common/address.js";
import { api, messageOf } from "../common/api.js";
import { byId, fill, h, redraw } from "../common/dom.js";
import { go } from "../common/router.js";
import { remember, settings } from "../common/settings.js";
import { standingsTable, winnersOf } from "../common/standings.js";
import { problem } from "./page.js";
import { TELEVISION } from "./television.js";

/** @param {string} table */
function goTo(table) {
  remember({ read: { [table]: 0, ...settings.read } }); // so that how it began is news
  go(`/table/${table}${here().search}`, { replace: true }); // a television stays one
}

/** @param {boolean} open */
function showStandings(open) {
  byId("final").hidden = !open;
  byId("toggle-final").ariaExpanded = String(open);
  fill(byId("toggle-final"), open ? "See the last hand" : "See the standings");
}

/**
 * Whoever is still here when another night begins goes with it. Whoever comes later has come for
 * these standings, and gets a link, unless they are a television, which nobody is there to tap, or
 * a removed guest, who is waiting to be let back.
 * @param {TableView} view
 * @param {TableView | null} before
 */
export function followToNextNight({ night, you }, before) {
  if (night?.next && (TELEVISION || you.removed || (before && !before.night?.next)))
    goTo(night.next);
}

/** @param {TableView} view */
export function drawEnding({ id, night, phase, you, last }) {
  if (!night || phase !== "closed") return;
  redraw(byId("final"), "once", () => {
    showStandings(true);
    return [
      h("h2", {}, winnersOf(night.standings)),
      last && standingsTable("Final standings", night.standings, you.stack),
    ];
  });
  byId("toggle-final").hidden = !last;
  byId("toggle-final").onclick = () => showStandings(Boolean(byId("final").hidden));

  const again = byId("another-night");
  again.hidden = !(you.opener || night.next || (you.stack !== null && !you.removed));
  fill(again, night.next ? "Go to the next night" : "Another night");
  // The server opens one night however often it is asked, so a second tap does no harm.
  again.onclick = async () => {
    try {
      goTo(night.next ?? (await api(`/tables/${id}/another-night`, {})).id);
    } catch (error) {
      problem(messageOf(error));
    }
  };
}
