// One stored round, dealt again on the felt, with all that is needed to check its shuffle.

import { api, messageOf, Refusal } from "./common/api.js";
import { byId, fill, h } from "./common/dom.js";
import { showdownScene } from "./felt/scenes.js";
import { fitSlip, slip } from "./felt/slip.js";
import { Stage } from "./felt/stage.js";

/** @param {string} id */
async function replayRound(id) {
  /** @type {Api["Replay"]} */
  const { played, felt, showdown } = await api(`/rounds/${id}`);
  const { commitment, seeds, secret, position } = played.shoe;
  fill(byId("title"), felt.title);
  fill(byId("subtitle"), `Round ${played.round} · ${new Date(played.time).toLocaleString()}`);
  fill(byId("commitment"), commitment);
  fill(byId("secret"), secret ?? "Pending: it is revealed when this running shoe ends.");
  fill(byId("seeds"), ...seeds.map((seed) => h("li", {}, seed || "(none)")));
  fill(byId("position"), position ? `After ${position} cards` : "From the top");
  byId("export", HTMLAnchorElement).href = `/api/history.json?round=${played.id}`;
  byId("to-history", HTMLAnchorElement).href = `/history#round-${played.id}`;
  byId("open-proof").onclick = () => byId("proof", HTMLDialogElement).showModal();

  const stage = new Stage(byId("felt"));
  const scene = showdownScene(felt, showdown);
  const again = byId("again", HTMLButtonElement);
  const replay = async () => {
    if (again.ariaDisabled === "true") return;
    again.ariaDisabled = "true";
    fill(byId("status"));
    await stage.show({ ...scene, round: ++scene.round });
    fill(byId("status"), ...slip(felt, showdown));
    fitSlip();
    again.ariaDisabled = "false";
  };
  again.onclick = replay;
  await replay();
}

/** @param {string} id */
export async function show(id) {
  document.body.dataset.mode = "replay";
  try {
    await replayRound(id);
  } catch (error) {
    document.body.dataset.mode = "gone";
    const unreadable = error instanceof Refusal && error.status === 422;
    fill(byId("status"), unreadable ? "There is no such round." : messageOf(error));
  }
}
