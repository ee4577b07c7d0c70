// Taking the question away: a pocket card to print, the PAR sheet, a table and a drill.

import { elementsOf } from "../charts/answers.js";
import { asker } from "../common/asking.js";
import { byId, fill, h } from "../common/dom.js";
import { asQuery, withRules } from "../common/games.js";
import { typed } from "./inputs.js";
import { question } from "./question.js";

const SHEETS = { html: "HTML", xlsx: "Excel", csv: "CSV" };

/**
 * @param {string} game
 * @param {(refusal: import("../common/api.js").Refusal | null) => void} blame
 */
export function cardView(game, blame) {
  const [pocket, links] = [byId("pocket"), byId("question-links")];
  /** @type {Felt} */
  let felt;
  byId("print").onclick = () => print();

  /** @param {Api["PocketCard"]} card */
  function draw({ answer, drill }) {
    const asked = question(felt);
    const tells = drill === "glimpse" ? typed({ name: "tells" }) : "";
    const practice = asQuery({ game, mode: drill, tells, bets: asked.bets, meters: asked.meters });
    const sheets = Object.entries(SHEETS).map(([kind, title]) => {
      const href = withRules(`/api/lab/${game}/par.${kind}`, felt, asQuery(asked));
      return h("a", { class: "button", href, download: true }, title);
    });
    blame(null);
    fill(pocket, ...elementsOf(answer));
    fill(byId("sheets"), ...sheets);
    byId("to-drills", HTMLAnchorElement).href = withRules("/drills", felt, practice);
    byId("undrilled").hidden = Boolean(drill);
    links.hidden = links.inert = false;
  }

  /** @param {import("../common/api.js").Refusal} refusal */
  function refuse(refusal) {
    blame(refusal);
    fill(pocket, h("p", {}, refusal.message));
    links.hidden = true;
  }

  const ask = asker(`/lab/${game}/card`, draw, refuse, [pocket]);
  return (/** @type {Felt} */ rules) => {
    felt = rules;
    links.inert = true; // until the answer comes, they are for the last question
    byId("to-table", HTMLAnchorElement).href = withRules("/open", felt, { game });
    ask(question(felt));
  };
}
