// Shows the screen that the address names. `web/page.py` lists the screens.

import { addressOf, here, hrefOf } from "./address.js";
import { messageOf, randomHex } from "./api.js";
import { byId, fill, h } from "./dom.js";
import { beginScreen, endScreen, lifetime, whileShown } from "./screen.js";
import { request, STANDALONE } from "./transport.js";

/** @typedef {{styles: HTMLLinkElement[], show?: (name: string) => unknown}} Code */

const templates = /** @type {HTMLTemplateElement[]} */ ([
  ...document.querySelectorAll("template[data-screen]"),
]);
/** @type {Map<HTMLTemplateElement, Promise<Code>>} */
const loaded = new Map();
/** @type {Code | undefined} of the screen in sight */
let present;
/** Marks the present screen's steps in the browser's history. The lab has one for each tab. */
let showing = "";

/**
 * Go to another screen, or start this one again.
 * @param {string} address
 * @param {{replace?: boolean}} how with `replace`, Back does not return here
 */
export function go(address, { replace = false } = {}) {
  if (lifetime().aborted) return; // the player is already on the way somewhere
  keepScroll();
  history[replace ? "replaceState" : "pushState"](null, "", hrefOf(address));
  showScreen();
}

export function showAgain() {
  go(here().href, { replace: true });
}

/** @param {string} path */
function screenAt(path) {
  for (const template of templates) {
    const paths = (template.dataset.paths ?? "").replaceAll("{name}", "([^/]+)").split(" ");
    const found = paths.map((each) => path.match(`^${each}$`)).find(Boolean);
    if (found) return { template, name: found[1] ?? "" };
  }
  return { template: templates[templates.length - 1], name: "" };
}

/**
 * @param {HTMLTemplateElement} template
 * @returns {Promise<Code>}
 */
async function load({ dataset: { styles = "", script } }) {
  const links = (styles.match(/\S+/g) ?? []).map((name) => {
    const { href } = new URL(`../../css/${name}.css`, import.meta.url);
    return h("link", { rel: "stylesheet", href, media: "not all" });
  });
  const arrivals = links.map(
    (link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror })),
  );
  byId("base-style").after(...links);
  const [module] = await Promise.all([
    script && import(`../${script}.js`),
    sameVersion(),
    ...arrivals,
  ]);
  return { styles: links, show: module?.show };
}

/** A server may have been upgraded since the page opened, and its new code must not join the old. */
async function sameVersion() {
  if (STANDALONE || !present) return;
  const { headers } = await request("/", { method: "HEAD" });
  if (headers.get("cardpit-version") !== document.documentElement.dataset.version)
    throw new Error("The server has another version.");
}

/**
 * @param {HTMLTemplateElement} template
 * @param {Code} code
 */
function mount({ content, dataset: { screen, title, felt } }, code) {
  const { body, documentElement } = document;
  for (const link of present?.styles ?? []) link.media = "not all";
  for (const link of code.styles) link.media = "all";
  for (const name of body.getAttributeNames()) body.removeAttribute(name);
  documentElement.className = "";
  document.title = title ? `${title} · Cardpit` : "Cardpit";
  if (felt === undefined) {
    const [header, footer] = document.importNode(
      byId("frame", HTMLTemplateElement).content,
      true,
    ).children;
    header.querySelector(`[href="/${screen}"]`)?.setAttribute("aria-current", "page");
    body.append(header, document.importNode(content, true), footer);
  } else {
    body.append(document.importNode(content, true));
    body.className = "room";
  }
  scrollTo(0, 0);
  // No new page has loaded, so this is how a screen reader hears of the change.
  const heading = present && /** @type {HTMLElement | null} */ (body.querySelector("main h1"));
  if (heading) Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
  present = code;
  dispatchEvent(new Event("screen"));
}

async function showScreen() {
  endScreen();
  const turn = history.state?.showing ?? randomHex();
  const scroll = history.state?.scroll;
  showing = turn;
  history.replaceState({ showing }, "");
  const { template, name } = screenAt(here().pathname);
  const loading = loaded.get(template) ?? load(template);
  loaded.set(template, loading);
  const arrival = Promise.allSettled([loading]);
  const overtaken = () => turn !== showing || !lifetime().aborted;
  // The pause lets the old screen's code finish whatever it was in the middle of.
  await new Promise((wake) => setTimeout(wake));
  if (overtaken()) return;
  for (const part of document.querySelectorAll("body > :not([data-lasting])")) part.remove();
  const [outcome] = await arrival;
  if (overtaken()) return;
  if (outcome.status === "rejected") return giveUp();

  mount(template, outcome.value);
  beginScreen();
  try {
    await whileShown(Promise.resolve(outcome.value.show?.(name)));
  } catch (error) {
    const cause = messageOf(error); // anything but a refusal is thrown again
    fill(byId("problem"), cause);
  }
  if (scrollY) return; // the player has not waited
  if (scroll === undefined)
    document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "center" });
  else scrollTo(0, scroll);
}

/** A browser never tries a failed module again, so only a fresh page can. */
function giveUp() {
  if (present) return location.reload();
  document.body.append(h("p", { class: "panel" }, "Cardpit did not load whole. Reload the page."));
}

function keepScroll() {
  history.replaceState({ showing, scroll: scrollY }, "");
}

/** @param {MouseEvent} event */
function follow(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const special = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || special || event.defaultPrevented || link.hasAttribute("download")) return;
  if (link.origin !== location.origin || link.target || link.getAttribute("href")?.[0] === "#")
    return;
  event.preventDefault();
  go(addressOf(link.href).href, { replace: link.href === location.href });
}

/** Screens link to plain addresses. Spelling them here keeps "open in a new tab" working. */
function spellLinks() {
  for (const link of document.querySelectorAll('a[href^="/"]:not([download])'))
    link.setAttribute("href", hrefOf(link.getAttribute("href") ?? ""));
}

export function start() {
  history.scrollRestoration = "manual"; // the browser would try before the screen is drawn
  addEventListener("pagehide", keepScroll);
  addEventListener("click", follow);
  addEventListener("popstate", ({ state }) => {
    // A step that has no mark is a link to a part of this screen, such as a tab of the lab.
    if (!state) history.replaceState({ showing }, "");
    else if (state.showing !== showing) showScreen();
  });
  // No form is ever posted, not even one whose screen is still waiting for its first answer.
  addEventListener("submit", (event) => {
    if (event.target instanceof HTMLFormElement && event.target.method !== "dialog")
      event.preventDefault();
  });
  const changes = { subtree: true, childList: true, attributeFilter: ["href"] };
  if (STANDALONE) new MutationObserver(spellLinks).observe(document.body, changes);
  showScreen();
}
