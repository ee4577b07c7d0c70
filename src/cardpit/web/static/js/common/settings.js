// What this browser remembers. Chips and history are the server's, and are not here.

export const STANDARD = {
  name: "",
  seed: "",
  coach: "hint",
  sound: false,
  animation: true,
  colours: false,
  /** @type {Record<string, number>} the last event read at each table */
  read: {},
};

/** @returns {typeof STANDARD} */
function stored() {
  try {
    return { ...STANDARD, ...JSON.parse(localStorage.getItem("cardpit") ?? "{}") };
  } catch {
    return { ...STANDARD };
  }
}

export const settings = stored();

/** @param {Partial<typeof STANDARD>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem("cardpit", JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Storage is blocked or full, so the change lasts only as long as the page.
  }
}
