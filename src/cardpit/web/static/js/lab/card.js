// Taking the rules away: a pocket card to print, the PAR sheet, a table and a drill.

import { table } from "../charts/figures.js";
import { byId, capitalised, fill, h } from "../common/dom.js";
import { edge } from "./board.js";
import { rulesInWords } from "./games.js";

const SHEETS = { html: "HTML", xlsx: "Excel", csv: "CSV" };

byId("print").onclick = () => print();

/**
 * @param {Api["GameEntry"]} game
 * @param {Api["TableOdds"]} odds
 */
export function showCard(game, { felt, strategy, hands, wagers, notes }) {
  const edges = wagers.map((wager) => [wager.title, edge(wager).join(" ")]);
  fill(
    byId("pocket"),
    h("h2", {}, felt.title),
    h("p", { class: "rule" }, strategy),
    felt.notice && h("p", {}, `${felt.notice}.`),
    hands.length > 1 && h("p", {}, h("b", {}, "Best first: "), `${capitalised(hands.join(", "))}.`),
    ...felt.pay_tables.map(({ title, rows }) => table("", [title, "Pays"], rows)),
    table("", ["Wager", "With best play"], edges),
    h("small", {}, [rulesInWords(game, felt), ...notes].join(" ")),
  );

  const rules = `rules=${encodeURIComponent(JSON.stringify(felt.changes))}`;
  byId("to-table", HTMLAnchorElement).href = `/open?game=${felt.game}&${rules}`;
  byId("to-drills", HTMLAnchorElement).href = `/drills?game=${felt.game}&${rules}`;
  const sheets = Object.entries(SHEETS).map(([kind, title]) => {
    const href = `/api/lab/${felt.game}/par.${kind}?${rules}`;
    return h("a", { class: "button", href, download: true }, title);
  });
  fill(byId("sheets"), ...sheets);
}
