// A paste that holds several schedules: each with its house edge, to compare and to pick from.

import { api, COUNTING_MS, Refusal } from "../common/api.js";
import { button, capitalised, fill, h } from "../common/dom.js";
import { edge } from "../common/games.js";

/**
 * @param {string} game
 * @param {string} wager whose edge each schedule is shown with
 * @param {Record<string, string>} choices by their column heads
 * @param {(table: string) => Rules} rulesWith the house rules, if that one were picked
 * @param {(table: string) => void} pick
 */
export function schedules(game, wager, choices, rulesWith, pick) {
  const list = h("ul", { class: "schedules", "aria-label": "Schedules" });
  const costs = Object.entries(choices).map(([head, table]) => {
    const [name, cost] = [capitalised(head), h("span", {})];
    const use = button("Use", () => pick(table), { "aria-label": `Use ${name}` });
    list.append(h("li", {}, h("p", {}, h("b", {}, name), " ", cost, h("small", {}, table)), use));
    return { cost, table };
  });

  /** One at a time, since the server limits how many counts a visitor may ask for at once. */
  async function price() {
    for (const { cost, table } of costs) {
      try {
        /** @type {Api["Priced"]} */
        const { edges } = await api(`/games/${game}/rules`, rulesWith(table), COUNTING_MS);
        const own = edges.find((each) => each.wager === wager);
        fill(cost, own && edge(own).join(" "));
      } catch (error) {
        // It can still be picked, and the form then says what else it needs.
        if (!(error instanceof Refusal)) throw error;
      }
      if (!list.isConnected) return;
    }
  }
  price();
  return h("div", {}, h("p", { class: "help" }, "This has several schedules. Pick one."), list);
}
