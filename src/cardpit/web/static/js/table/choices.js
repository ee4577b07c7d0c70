// The buttons for the one choice of a round.

import { hundredths, shown } from "../common/amounts.js";
import { byId, h, redraw } from "../common/dom.js";

/**
 * @param {TableView} view
 * @param {(choice: string) => void} choose
 */
export function drawChoices({ round, you }, choose) {
  redraw(byId("choices"), [round, you.choices], () =>
    you.choices.flatMap(({ name, title, extra, partial, affordable }) => {
      const typed = { value: shown(extra), inputmode: "decimal", autocomplete: "off" };
      const amount = partial && affordable && h("input", { ...typed, enterkeyhint: "go" });
      const onclick = () => choose(amount ? `${name}=${amount.value}` : name);
      if (amount) amount.addEventListener("keydown", ({ key }) => key === "Enter" && onclick());
      const stakes = hundredths(extra) > 0;
      const look = { class: stakes ? "primary large" : "large", "aria-keyshortcuts": name[0] };
      return [
        amount && h("label", { class: "amount" }, h("span", {}, "By"), amount),
        h("button", { ...look, type: "button", disabled: !affordable, onclick }, title),
      ];
    }),
  );
}

/**
 * The choice as a question: "Play for 10, or Fold?"
 * @param {Api["ChoiceView"][]} choices
 */
export function question(choices) {
  const short = choices
    .filter((choice) => !choice.affordable)
    .map((choice) => `You have too few chips to ${choice.name}. `);
  const open = choices
    .filter((choice) => choice.affordable)
    .map(({ title, extra, partial }) =>
      hundredths(extra) ? `${title} for ${partial ? "up to " : ""}${shown(extra)}` : title,
    );
  return `${short.join("")}${open.join(", or ")}?`;
}
