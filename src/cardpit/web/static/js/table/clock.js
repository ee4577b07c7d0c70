// The table's clock. The server keeps the time; this only counts it down.

import { byId, fill } from "../common/dom.js";
import { every } from "../common/screen.js";

const WARNING_SECONDS = 10;

let stop = () => {};

/**
 * @param {TableView} view as it arrives, before any animation has used up time
 */
export function runClock({ seconds_left, clock: allowed }) {
  const clock = byId("clock");
  stop();
  clock.hidden = seconds_left === null;
  const end = performance.now() + 1000 * (seconds_left ?? 0);
  const tick = () => {
    const left = Math.max(0, (end - performance.now()) / 1000);
    const urgent = !clock.hidden && left <= WARNING_SECONDS;
    clock.style.setProperty("--left", String(Math.min(1, left / allowed)));
    fill(byId("seconds"), `${Math.ceil(left)} s`);
    if (urgent !== clock.classList.contains("urgent")) {
      clock.classList.toggle("urgent", urgent);
      fill(byId("warning"), urgent && `${Math.ceil(left)} seconds left.`);
    }
  };
  tick();
  if (!clock.hidden) stop = every(250, tick);
}
