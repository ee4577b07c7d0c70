// Links that make another browser this player, signing those out, and this one's earlier players.

import { here } from "./common/address.js";
import { api, signIn } from "./common/api.js";
import { attempt } from "./common/attempts.js";
import { copy } from "./common/copying.js";
import { button, byId, fill, h, svg } from "./common/dom.js";
import { describe } from "./common/players.js";
import { go } from "./common/router.js";
import { after } from "./common/screen.js";
import { tellOtherTabs } from "./common/tabs.js";

let cancelExpiry = () => {};

/**
 * It is drawn here, since fetching a picture would put the key in an address.
 * @param {string[]} rows
 */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const viewBox = `0 0 ${rows.length} ${rows.length}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": "QR code of the link" },
    svg("path", { d: squares.join("") }),
  );
}

/**
 * @param {HTMLElement} place
 * @param {string} label
 * @param {Api["SignInLink"]} link
 * @param {string} advice
 */
function showLink(place, label, { url, qr, this_machine_only }, advice) {
  const input = h("input", { readonly: true, value: url, "aria-label": label });
  const note = h("p", { class: "help" }, advice);
  fill(
    place,
    qrCode(qr),
    h(
      "div",
      { class: "row" },
      input,
      button("Copy", async () => fill(note, await copy(input))),
    ),
    note,
    this_machine_only &&
      h(
        "p",
        { class: "caution" },
        "Only this computer can open it. For a phone, start Cardpit with ",
        h("code", {}, "cardpit --lan"),
        " and make another.",
      ),
  );
}

/** @param {string | null} table */
async function makeDeviceLink(table) {
  const link = await api("/me/device-link", { table });
  const place = byId("device-link");
  showLink(place, "One-time link", link, "Scan it with the other device, or open the link there.");
  fill(byId("make-device-link"), "Show another link");
  cancelExpiry();
  cancelExpiry = after(link.seconds * 1000, () =>
    fill(place, h("p", {}, "That link has expired.")),
  );
}

/** @param {boolean} replacing */
async function makeRecoveryLink(replacing) {
  const advice = "Save it now. The house keeps no copy, so it cannot be shown again.";
  showLink(byId("recovery-link"), "Recovery link", await api("/me/recovery-link", {}), advice);
  offerRecovery(true);
  if (replacing) showSignedOut();
}

/**
 * A button that asks first. The question takes its place, so the second half of a double tap lands
 * on words.
 * @param {HTMLElement} controls
 * @param {{label: string, warning: string, no: string, yes: string}} words
 * @param {() => Promise<unknown>} act
 */
function offerAfterAsking(controls, words, act) {
  const offer = button(words.label, () => {
    const no = button(words.no, () => {
      fill(controls, offer);
      offer.focus();
    });
    const yes = button(words.yes, () => attempt(act));
    fill(controls, h("p", { class: "caution" }, words.warning), no, yes);
    no.focus();
  });
  fill(controls, offer);
}

/** @param {boolean} exists */
function offerRecovery(exists) {
  const controls = byId("recovery-controls");
  const make = () => makeRecoveryLink(exists);
  const first = button("Make a recovery link", () => attempt(make));
  const words = {
    label: "Replace my recovery link",
    warning: "Your saved link will stop working, and your other devices will be signed out.",
    no: "Keep the old one",
    yes: "Replace it",
  };
  if (exists) offerAfterAsking(controls, words, make);
  else fill(controls, first);
}

function offerSignOut() {
  const words = {
    label: "Sign out other devices",
    warning: "Each will need a new link, or your recovery link, to be you again.",
    no: "Leave them",
    yes: "Sign them out",
  };
  offerAfterAsking(byId("sign-out-controls"), words, async () => {
    await api("/me/sign-out-others", {});
    showSignedOut();
    byId("sign-out-controls").querySelector("button")?.focus();
  });
}

function showSignedOut() {
  cancelExpiry();
  fill(byId("device-link"));
  fill(byId("signed-out"), "Every other device has been signed out.");
  offerSignOut();
}

/** @param {number} id */
async function switchTo(id) {
  await api("/me/switch", { id });
  tellOtherTabs("player");
  go("/");
}

export async function show() {
  const table = here().searchParams.get("table");
  if (table) {
    byId("back").hidden = false;
    byId("back")
      .querySelector("a")
      ?.setAttribute("href", `/table/${encodeURIComponent(table)}`);
  }
  byId("make-device-link").onclick = () => attempt(() => makeDeviceLink(table));

  await signIn();
  /** @type {Api["ThisBrowser"]} */
  const { player, has_recovery_link, others } = await api("/me/browser");
  fill(byId("who"), "You are ", describe(player), ".");
  offerRecovery(has_recovery_link);
  offerSignOut();
  byId("others").hidden = !others.length;
  const items = others.map((other) =>
    h(
      "li",
      {},
      describe(other),
      button("Switch back", () => attempt(() => switchTo(other.id))),
    ),
  );
  fill(byId("other-players"), ...items);
  byId("make-device-link").hidden = false;
}
