// Where a one-time link or a recovery link leads. Nothing changes until the button is pressed.

import { api, Refusal } from "./common/api.js";
import { attempt } from "./common/attempts.js";
import { button, byId, fill, h } from "./common/dom.js";
import { describe } from "./common/players.js";
import { go, showAgain } from "./common/router.js";
import { listen } from "./common/screen.js";
import { tellOtherTabs } from "./common/tabs.js";

/**
 * @param {string} key
 * @param {string | null} table
 */
async function accept(key, table) {
  await api("/links/use", { key });
  tellOtherTabs("player");
  // Back must not lead to the key.
  go(table ? `/table/${encodeURIComponent(table)}` : "/", { replace: true });
}

export async function show() {
  // A second link, pasted into this tab, differs only after the #, and so would load nothing.
  listen(window, "hashchange", showAgain);
  const link = new URLSearchParams(location.hash.slice(1));
  const [key, table] = [link.get("key"), link.get("table")];
  if (!key) throw new Refusal("This link is cut short. Copy it again, to its very end.", 422);
  /** @type {Api["LinkPreview"]} */
  const { player, already, displaced } = await api("/links/preview", { key });
  byId("offer").hidden = false;
  if (already) {
    const unused = "This browser is that player already, so the link has not been used.";
    fill(byId("offer"), h("p", {}, "This link is for ", describe(player), "."), h("p", {}, unused));
    return;
  }
  if (displaced) fill(byId("stay"), "Stay as I am");
  fill(
    byId("offer"),
    h("p", {}, "This link is for ", describe(player), "."),
    displaced &&
      h(
        "p",
        { class: "caution" },
        "This browser is now ",
        describe(displaced),
        ". That player is kept: to go back, choose Your devices in the lobby.",
      ),
    button("Continue as this player", () => attempt(() => accept(key, table)), {
      class: "primary large",
    }),
  );
}
