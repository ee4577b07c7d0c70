// A screen's lifetime. Its timers, its listeners on the window and whatever it waits for all go
// through here, so that they end when it does. Listeners on its own elements go with the elements.

let shown = new AbortController();

/** For the router. Until `beginScreen`, nothing new can be started. */
export function endScreen() {
  shown.abort();
}

/** For the router. */
export function beginScreen() {
  shown = new AbortController();
}

/** The signal that is aborted when the present screen is left. */
export function lifetime() {
  return shown.signal;
}

/**
 * @param {() => unknown} stop called once: when the screen is left, or sooner by what is returned
 * @returns {() => void}
 */
export function onLeave(stop) {
  const { signal } = shown;
  const stopNow = () => {
    signal.removeEventListener("abort", stopNow);
    stop();
  };
  if (signal.aborted) stop();
  else signal.addEventListener("abort", stopNow);
  return stopNow;
}

/**
 * @template {keyof WindowEventMap | "visibilitychange"} K
 * @param {EventTarget} target something that outlasts the screen, such as the window
 * @param {K} type
 * @param {(event: K extends keyof WindowEventMap ? WindowEventMap[K] : Event) => unknown} listener
 * @param {AddEventListenerOptions} [options]
 */
export function listen(target, type, listener, options) {
  const { signal } = shown;
  target.addEventListener(type, /** @type {EventListener} */ (listener), { ...options, signal });
}

/**
 * @param {number} milliseconds
 * @param {() => unknown} act
 * @returns {() => void} cancels it
 */
export function after(milliseconds, act) {
  const timer = setTimeout(() => {
    cancel();
    act();
  }, milliseconds);
  const cancel = onLeave(() => clearTimeout(timer));
  return cancel;
}

/**
 * @param {number} milliseconds
 * @param {() => unknown} act
 * @returns {() => void} cancels it
 */
export function every(milliseconds, act) {
  const timer = setInterval(act, milliseconds);
  return onLeave(() => clearInterval(timer));
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((wake) => after(milliseconds, () => wake(null)));
}

/**
 * @param {Element[]} elements
 * @param {() => unknown} act
 * @returns {() => void} cancels it
 */
export function onResize(elements, act) {
  const observer = new ResizeObserver(() => act());
  for (const element of elements) observer.observe(element);
  return onLeave(() => observer.disconnect());
}

/**
 * The same promise, but it never settles once the screen has been left. So the code that awaits it
 * stops there, and cannot draw on the next screen.
 * @template T
 * @param {Promise<T>} promise
 * @returns {Promise<T>}
 */
export function whileShown(promise) {
  const { signal } = shown;
  return promise.finally(() => signal.aborted && new Promise(() => {}));
}
