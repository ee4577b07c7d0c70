// The table as a room may see it. The server sends this page no seat's hidden cards.

import { here } from "../common/address.js";
import { byId } from "../common/dom.js";

export let TELEVISION = false;

/** Added to a request for the table, it asks for a watcher's view even if the player has a seat. */
export let VIEW_QUERY = "";

/** Read from the address whether this is a television. It stays so until the screen is left. */
export function readTelevision() {
  const { pathname, searchParams } = here();
  TELEVISION = pathname.startsWith("/table/") && searchParams.has("tv");
  VIEW_QUERY = TELEVISION ? "?watch=true" : "";
  document.documentElement.classList.toggle("television", TELEVISION);
  byId("leave-television", HTMLAnchorElement).href = pathname;
}
