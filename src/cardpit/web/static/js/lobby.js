// The first screen. Its doors are plain links; this adds the cards, joining, and what is the player's.

import { here } from "./common/address.js";
import { hundredths, shown } from "./common/amounts.js";
import { api, messageOf, signIn } from "./common/api.js";
import { byId, fill, h, redraw } from "./common/dom.js";
import { nightItem } from "./common/nights.js";
import { go } from "./common/router.js";
import { whileShown } from "./common/screen.js";
import { whenChipsMayChange } from "./common/tabs.js";
import { STANDALONE } from "./common/transport.js";
import { card } from "./felt/cards.js";

const NIGHTS = 3;

function fanCards() {
  for (const fan of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-cards]")
  )) {
    fill(
      fan,
      ...(fan.dataset.cards ?? "")
        .split(" ")
        .filter(Boolean)
        .map((code) => card(code === "?" ? null : code)),
    );
  }
}

async function join() {
  const code = byId("code", HTMLInputElement);
  try {
    const { id } = await api(`/codes/${encodeURIComponent(code.value.replace(/\W/g, "") || "-")}`);
    go(`/table/${id}`);
  } catch (error) {
    code.ariaInvalid = "true";
    fill(byId("code-error"), messageOf(error));
  }
}

/**
 * @param {Api["OpenTable"]} table
 * @param {number} number
 */
function waiting({ id, title, code, night, staked }, number) {
  const unfinished = hundredths(staked) > 0;
  const where = code ? `${night ? "Games night" : "Table"} ${code}` : "Your own table";
  const words = `${where}${unfinished ? `, with ${shown(staked)} staked` : ""}`;
  const link = { href: `/table/${id}`, "aria-describedby": `table-${number}` };
  return h(
    "li",
    {},
    h("span", { id: `table-${number}` }, h("b", {}, title), h("small", {}, words)),
    unfinished
      ? h("a", { ...link, class: "button primary" }, "Finish the hand")
      : h("a", { ...link, class: "button" }, "Go back"),
  );
}

let looks = 0;

async function look() {
  const number = ++looks;
  try {
    const [{ balance }, tables, nights] = await Promise.all([
      api("/me"),
      api("/me/tables"),
      api(`/nights?count=${NIGHTS}`),
    ]);
    if (number !== looks) return;
    fill(byId("purse"), `You have ${shown(balance)} chips.`);
    redraw(byId("tables"), tables, () => tables.map(waiting));
    redraw(byId("nights"), nights, () => nights.map(nightItem));
    byId("your-tables").hidden = !tables.length;
    byId("your-nights").hidden = !nights.length;
  } catch (error) {
    fill(byId("purse"), messageOf(error));
  }
}

export async function show() {
  const backups = document.getElementById("backups");
  fanCards();
  if (!STANDALONE) byId("join").onsubmit = join;
  if (backups)
    whileShown(import("./standalone/backups.js")).then(({ showBackups }) => showBackups(backups));
  byId("used-link").hidden = !here().searchParams.has("link");
  await signIn().then(look, (error) => fill(byId("purse"), messageOf(error)));
  whenChipsMayChange(look);
}
