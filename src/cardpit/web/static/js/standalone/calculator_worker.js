// The second worker. It has only a copy of the store, so it can be ended at any moment.

import { answerCalls } from "./calls.js";
import { plain, python, STORE, startPython } from "./python.js";

const UPLOAD = "/tmp/backup.db";

/** @type {any} */ let jobs; // the module `cardpit.standalone.calculator`
/** @type {any} */ let calculator;

answerCalls({
  async start() {
    await startPython(["table.pack", "cardpit.pack", "calculator.pack"]);
    jobs = python.pyimport("cardpit.standalone.calculator");
  },
  useCopy(contents) {
    calculator?.let_go();
    python.FS.writeFile(STORE, contents, { canOwn: true });
  },
  async answer(method, path, body) {
    calculator ??= jobs.CalculatingApp();
    return plain(await calculator.answer(method, path, body));
  },
  upgraded: () => plain(jobs.upgraded()),
  backup: () => plain(jobs.backup()),
  restored(contents, name) {
    python.FS.writeFile(UPLOAD, contents, { canOwn: true });
    return plain(jobs.restored(UPLOAD, name));
  },
});
