// How far Python has loaded, shown over whichever screen the player has chosen meanwhile.

import { byId, fill } from "../common/dom.js";
import { calculator, onProgress } from "./client.js";
import { startAgain } from "./offline.js";

const stopped = byId("stopped", HTMLDialogElement);

byId("start-again").onclick = startAgain;
stopped.onclose = () => stopped.showModal(); // nothing behind it works

calculator.onstarting = (starting) => {
  byId("calculator-loading").hidden = !starting;
};

onProgress(({ words, share, failed }) => {
  byId("loading").hidden = failed || share >= 1;
  byId("loading-share", HTMLProgressElement).value = share;
  const said = byId(failed ? "stopped-words" : "loading-words");
  if (said.textContent !== words) fill(said, words);
  if (failed && !stopped.open) stopped.showModal();
});
