// The header of every page but the table. Importing this puts it in place.

import { h } from "./dom.js";

const PLACES = [
  ["/history", "History"],
  ["/stats", "Luck and skill"],
  ["/drills", "Drills"],
  ["/lab/three-card", "Odds lab"],
];

const section = (/** @type {string} */ path) => path.split("/")[1];
const links = PLACES.map(([href, title]) =>
  h("a", { href, "aria-current": section(href) === section(location.pathname) && "page" }, title),
);
const brand = h(
  "a",
  { class: "brand", href: "/" },
  h("img", { src: "/static/icon.svg", alt: "" }),
  "Cardpit",
);

document.body.prepend(
  h("header", { class: "site" }, brand, h("nav", { "aria-label": "Site" }, ...links)),
);
document.body.append(
  h("footer", { class: "site" }, "Chips are play money. They cannot be bought, sold or cashed in."),
);
