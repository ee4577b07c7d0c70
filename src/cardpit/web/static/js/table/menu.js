// The two dialogs: how the game is played, and everything that is not a move in a round.

import { asker } from "../common/asking.js";
import { button, byId, fill, h, redraw } from "../common/dom.js";
import { cautions, rulesInWords, withRules } from "../common/games.js";
import { after } from "../common/screen.js";
import { remember, settings } from "../common/settings.js";
import { STANDALONE } from "../common/transport.js";
import { colourSuits } from "../felt/cards.js";
import { limits, payTables, showMeters } from "../felt/printing.js";
import { sound } from "../felt/sound.js";
import { standings } from "./company.js";
import { closeDialogs, dialogs, openDialog } from "./page.js";
import { hasBet } from "./status.js";
import { TELEVISION } from "./television.js";
import { ending, leaving, removing } from "./warnings.js";

const ANSWER_MS = 61_000; // a little over the minute that the server gives an opener
const CLOCKS = [10, 15, 20, 30, 45, 60, 120, 300];

/** @type {TableView} The menu is not drawn again for every view, so its buttons look here. */
let latest;

/** @param {() => void} changed */
export function prepareMenu(changed) {
  for (const name of ["help", "menu", "invite"])
    byId(`open-${name}`).onclick = () => openDialog(name);
  for (const dialog of dialogs()) {
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  }
  for (const name of /** @type {const} */ (["coach", "seed", "sound", "animation", "colours"])) {
    const input = /** @type {HTMLInputElement} */ (byId(`setting-${name}`));
    const property = input.type === "checkbox" ? "checked" : "value";
    Object.assign(input, { [property]: settings[name] });
    input.oninput = () => {
      remember({ [name]: input[property] });
      if (name === "sound") sound("chip");
      if (name === "colours") colourSuits();
      changed();
    };
  }
}

/**
 * @param {TableView} view
 * @param {(move: Move) => void} act
 * @param {import("./warnings.js").Warnings} warnings
 */
export function drawMenu(view, act, warnings) {
  const { felt, you, shoe } = view;
  latest = view;
  redraw(byId("how"), felt, () => [
    notesOn(felt),
    h("ol", {}, ...felt.how_to_play.map((step) => h("li", {}, step))),
    h("div", { class: "tables" }, ...payTables(view)),
    h(
      "p",
      { class: "help" },
      `${limits(felt)}. “3 to 1” means that you win 3 for each chip, and keep your stake.`,
    ),
  ]);
  showMeters(byId("how"), view);
  const gone = shoe.gone.reduce((sum, count) => sum + count, 0);
  byId("commitment").textContent = shoe.commitment;
  byId("shoe-depth").textContent = gone
    ? `${gone} of ${shoe.size} cards are dealt, and the cut card is at ${shoe.cut}.`
    : "";
  byId("to-devices", HTMLAnchorElement).href = `/devices?table=${view.id}`;
  byId("to-lab", HTMLAnchorElement).href = withRules(`/lab/${felt.game}`, felt);
  byId("to-drills", HTMLAnchorElement).href = withRules("/drills", felt, { game: felt.game });

  const seats = view.seats.map(({ chair, name, opener, yours, away }) => [
    chair,
    name,
    opener,
    yours,
    (yours || view.removed.length > 0) && away,
  ]);
  const state = [
    seats,
    you.opener,
    you.former_opener,
    view.night,
    view.paused,
    view.opener_challenged,
    view.clock,
    view.phase === "closed",
    gone > 0,
    view.shoe_ending,
    view.removed,
    view.next_felt?.changes,
    felt.changes,
  ];
  redraw(byId("table-menu"), state, () => {
    if (view.phase === "closed") return [standings(view)];
    return view.shared ? sharedTable(view, act, warnings) : ownTable(view, act);
  });
}

/**
 * @param {string} href
 * @param {string} title
 */
function link(href, title) {
  return h("a", { class: "button", href }, title);
}

/**
 * Notes on unlikely house rules. They need the edges, so they arrive after the table does.
 * @param {Felt} felt
 */
function notesOn({ game, changes, house_rules }) {
  const place = h("div", { class: "cautions" });
  const ask = asker(
    `/games/${game}/rules`,
    (/** @type {Api["Priced"]} */ { notes }) => fill(place, ...cautions(notes)),
    (refusal) =>
      fill(place, h("p", { class: "help" }, `No notes on these rules: ${refusal.message}`)),
  );
  ask(house_rules.length ? changes : null, 0);
  return place;
}

/** @param {TableView} view */
function rulesNote({ felt, next_felt }) {
  const next = next_felt && `From the next round: ${rulesInWords(next_felt)}`;
  return h(
    "div",
    { id: "rules-in-force", class: "cautions" },
    h("p", { class: "help" }, rulesInWords(felt)),
    ...cautions(next ? [next] : []),
  );
}

/**
 * @param {TableView} view
 * @param {(move: Move) => void} act
 */
function newShoe({ shoe, shoe_ending }, act) {
  const end = () => {
    closeDialogs();
    act({ type: "new-shoe" });
  };
  if (shoe_ending) return h("p", { class: "help" }, "This shoe ends after this round.");
  return shoe.gone.length > 0 && button("End this shoe and reveal it", end);
}

/**
 * @param {TableView} view
 * @param {(move: Move) => void} act
 */
function ownTable(view, act) {
  const next = view.next_felt ?? view.felt;
  return [
    h(
      "div",
      { class: "row" },
      link(`/open?table=${view.id}`, "Change the house rules"),
      !STANDALONE &&
        link(withRules("/open", next, { game: next.game }), "Open a table for friends"),
      newShoe(view, act),
    ),
    rulesNote(view),
  ];
}

/**
 * @param {TableView} view
 * @param {(move: Move) => void} act
 * @param {import("./warnings.js").Warnings} warnings
 */
function sharedTable(view, act, warnings) {
  const { you, night, paused } = view;
  const own = view.seats.find((seat) => seat.yours);
  const takeOver = async () => {
    await act({ type: "take-over" });
    after(ANSWER_MS, () => latest.opener_challenged && act({ type: "take-over" }));
  };
  const leave = () =>
    you.opener || latest.seats.some((seat) => seat.yours && hasBet(seat))
      ? warnings.ask(leaving)
      : act({ type: "leave" });
  const removed = view.removed.map(({ guest, name }) =>
    h(
      "li",
      {},
      h("span", {}, h("bdi", {}, name), h("small", {}, " removed")),
      button("Let back", () => act({ type: "let-back", guest }), {
        "aria-label": `Let back ${name}`,
      }),
    ),
  );
  // A removed guest's seat stays until their last hand is settled.
  const seated = view.seats.filter(
    ({ name, away }) => !(away && view.removed.some((guest) => guest.name === name)),
  );
  const people = seated.map(({ chair, name, opener }) =>
    h(
      "li",
      {},
      h("span", {}, h("bdi", {}, name), opener && h("small", {}, " opener")),
      you.opener &&
        !opener &&
        button("Remove", () => warnings.ask((now) => removing(now, { chair, name })), {
          "aria-label": `Remove ${name}`,
        }),
    ),
  );
  const clocks = [...new Set([...CLOCKS, view.clock])].sort((a, b) => a - b);
  const clock = h(
    "select",
    {},
    ...clocks.map((n) => h("option", { value: n, selected: n === view.clock }, `${n} seconds`)),
  );
  clock.onchange = () => act({ type: "configure", clock: Number(clock.value) });
  return [
    standings(view),
    h("ul", { class: "people" }, ...people, ...removed),
    h(
      "div",
      { class: "row" },
      button("Invite friends", () => openDialog("invite")),
      own &&
        button(own.away ? "Sit back in" : "Sit out", () =>
          act({ type: "sit-out", away: !own.away }),
        ),
      (own || you.opener) && !TELEVISION && button("Leave the table", leave),
      you.former_opener
        ? button("Be the opener again", () => act({ type: "take-over" }))
        : own && !you.opener && button("The opener has gone", takeOver),
      !TELEVISION && link(`/table/${view.id}?tv`, "Television view"),
    ),
    view.opener_challenged &&
      !you.opener &&
      h("p", { class: "help" }, "If the opener is silent for a minute, the table changes hands."),
    you.opener && h("h3", {}, "As the opener"),
    you.opener &&
      h(
        "div",
        { class: "row" },
        button("Seat a computer", () => act({ type: "seat-computer" })),
        button(paused ? "Resume" : "Pause", () => act({ type: "pause", paused: !paused })),
        link(`/open?table=${view.id}${TELEVISION ? "&tv" : ""}`, "Change the house rules"),
        newShoe(view, act),
        button(night ? "End the games night" : "Close the table", () => warnings.ask(ending)),
      ),
    you.opener && h("label", { class: "field" }, "Time to bet or choose", clock),
    rulesNote(view),
  ];
}
