// Saving and loading a backup, which is the same file that `cardpit backup` and `restore` use.

import { button, fill, h } from "../common/dom.js";
import { save } from "../common/transport.js";
import { Trouble, wordsFor } from "./calls.js";
import { calculator, ready, table } from "./client.js";

const MOST_MEGABYTES = 500;
/** What to say after the reload that follows a loaded backup. */
const NEWS = "cardpit-backup-news";

/** @param {HTMLElement} section */
export function showBackups(section) {
  const news = h("p", { "aria-live": "polite" }, sessionStorage.getItem(NEWS) ?? "");
  const controls = h("div", { class: "row" });
  const picker = Object.assign(h("input"), { type: "file", hidden: true });
  sessionStorage.removeItem(NEWS);

  /**
   * @param {string} words
   * @param {Node[]} buttons
   */
  function show(words, ...buttons) {
    const hadFocus = controls.contains(document.activeElement);
    fill(news, words);
    fill(controls, ...buttons);
    if (hadFocus) controls.querySelector("button")?.focus();
  }

  /** @param {string} words */
  async function offer(words) {
    show(
      words,
      button("Save a backup", saveBackup),
      button("Load a backup", picker.click.bind(picker)),
    );
    const first = controls.firstChild;
    const earlier = await ready.then(() => table.call("hasSetAside")).catch(() => false);
    if (earlier && first === controls.firstChild) {
      controls.append(button("Save what was here before", saveSetAside, { class: "quiet" }));
    }
  }

  /**
   * Run one of Python's jobs on the whole store. It may take long, so it can be left.
   * @param {string} meanwhile
   * @param {[string, ...unknown[]]} job
   * @param {(file: Uint8Array<ArrayBuffer>, words: string, name: string) => void} then
   */
  async function run(meanwhile, job, then) {
    const leaving = new AbortController();
    leaving.signal.onabort = () => offer("");
    const cancel = button("Cancel", () => leaving.abort());
    show(meanwhile, cancel);
    try {
      await ready;
      const [words, file, name] = await calculator.run((it) => it.call(...job), leaving.signal);
      if (!file) throw new Trouble(words);
      if (!leaving.signal.aborted) then(file, words, name);
    } catch (error) {
      if (!leaving.signal.aborted) offer(wordsFor(error));
    }
  }

  function saveBackup() {
    run("Copying and checking your rounds…", ["backup"], (file, words, name) => {
      save(new Blob([file]), name);
      offer(words);
    });
  }

  async function saveSetAside() {
    try {
      save(new Blob([await table.call("setAside")]), "cardpit-set-aside.db");
    } catch (error) {
      offer(wordsFor(error));
    }
  }

  picker.onchange = async () => {
    const [chosen] = [...(picker.files ?? [])];
    if (!chosen) return;
    const fits = chosen.size <= MOST_MEGABYTES * 1e6;
    const contents = fits ? await chosen.arrayBuffer().catch(() => null) : null;
    picker.value = "";
    if (!fits) return offer(`A backup here is at most ${MOST_MEGABYTES} MB.`);
    if (!contents) return offer(`${chosen.name} cannot be read. Choose it again.`);
    run(
      "Checking the backup…",
      ["restored", new Uint8Array(contents), chosen.name],
      (file, words) =>
        show(
          `${words} Put it in place of what is here now, which will be set aside?`,
          button("Keep what is here", () => offer("")),
          button("Use this backup", () => replace(file, chosen.name)),
        ),
    );
  };

  /**
   * @param {Uint8Array} file
   * @param {string} name
   */
  async function replace(file, name) {
    show("Loading the backup…");
    try {
      await table.call("replace", file);
      sessionStorage.setItem(NEWS, `Loaded ${name}. Any stakes that were in play went back.`);
      location.reload(); // all that the page and the calculator know is of the earlier store
    } catch (error) {
      offer(wordsFor(error));
    }
  }

  const why =
    "Your chips, history and drills are kept in this browser alone. Clearing its data clears them. " +
    "A backup keeps them safe, and moves them to another device or to the installed Cardpit.";
  fill(section, h("h2", {}, "Backups"), h("p", {}, why), news, controls, picker);
  section.hidden = false;
  offer(news.textContent ?? "");
}
