// Messages to Python in this page. Editing, the table and each study have a worker of their own, so that none waits
// for another. A study is stopped by ending its worker. A worker's memory never shrinks, so a swollen one is replaced.

import { partsAt, startPython } from "../python/python.js";
import { STOPPED } from "./link.js";
import { changesSince, keep, removeFolder } from "./store.js";

const MODULE = "rulesrun.studio.in_browser";
const MOST_BYTES = 500e6;
const RENEWAL_MS = 120000; // at least, between two of the editor's worker, as a big game may swell any
const FAILED = 500;
const NEW_TABLE = ["tables/deal", "tables/replay"];
const READS_FILES = [...NEW_TABLE, "tables/example"];
const UNKEPT = "The browser will not store this. It may be out of space, or set to keep nothing for this site";
let parts;

class Python {
  #stamps = new Map(); // of its copy of the files
  #started;

  constructor(onProgress) {
    this.#started = startPython({ parts, module: MODULE, onProgress });
  }

  async ready() {
    await this.#started;
    return this;
  }

  end() {
    this.#started.then((python) => python.end(), () => {});
  }

  async isSwollen() {
    return (await this.#started.then((python) => python.heapBytes()).catch(() => Infinity)) > MOST_BYTES;
  }

  // Asks about the worker's files as they are.
  async askAtOnce(path, message, onProgress, changes = {}) {
    const { status, body } = await this.#started.then(
      (python) => python.ask(path, { ...changes, message }, onProgress),
      (error) => ({ status: FAILED, body: { error: `Python could not start. The browser may be short of memory. ${error.message}` } }));
    return status === 200 ? body : { status, body };
  }

  // If another tab wrote a file first, the question is put again, and Python then sees the conflict.
  async ask(path, message, onProgress) {
    await this.#started.catch(() => {}); // so that it gets the files as they are by then
    try {
      for (;;) {
        const { stamps, changed, removed } = await changesSince(this.#stamps);
        const { written, ...answer } = await this.askAtOnce(path, message, onProgress, { changed, removed });
        if (!written) return answer;
        const names = Object.keys(written);
        this.#stamps = new Map([...stamps, ...names.map((name) => [name, "not yet kept"])]);
        const kept = names.length ? await keep(written, stamps) : [];
        for (const [name, stamp] of kept ?? []) this.#stamps.set(name, stamp);
        if (kept) return answer;
      }
    } catch (error) {
      return { status: 507, body: { error: `${UNKEPT} (${error.name}).` } };
    }
  }
}

let desk;
let queue = Promise.resolve();
let nextRenewal = 0;

// One at a time, so that the worker's files and the stored ones change in step.
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

// The old worker goes on answering until the new one has started. After a fault it may be past answering anything.
async function renewDesk(hasFailed) {
  if (!(hasFailed || (await desk.isSwollen())) || Date.now() < nextRenewal) return;
  nextRenewal = Date.now() + RENEWAL_MS;
  const fresh = await new Python().ready();
  await inTurn(() => {
    desk.end();
    desk = fresh;
  });
}

let table = null;

async function askTable(path, message) {
  if (NEW_TABLE.includes(path) && (!table || (await table.isSwollen()))) {
    table?.end();
    table = new Python();
  }
  if (!table) return { status: 404, body: { error: "This table has been cleared. Deal again." } };
  return READS_FILES.includes(path) ? table.ask(path, message) : table.askAtOnce(path, message);
}

async function ask(path, message) {
  if (path.startsWith("tables/")) return askTable(path, message);
  const answer = await inTurn(() => desk.ask(path, message));
  renewDesk(answer.status === FAILED).catch(reportError);
  return answer;
}

let idle = null; // the last study's worker, which still has the bots that it trained

function study(path, message, onProgress) {
  const python = idle ?? new Python();
  idle = null;
  let stop;
  const stopped = new Promise((resolve) => (stop = () => resolve({ status: STOPPED, body: { error: "Stopped." } })));
  const done = Promise.race([python.ask(path, message, onProgress), stopped]).then(async (answer) => {
    const isSpent = answer.status >= STOPPED || (await python.isSwollen());
    (isSpent ? python : idle)?.end();
    if (!isSpent) idle = python;
    return answer;
  });
  return { done, stop };
}

export async function connect(onProgress) {
  parts = await partsAt("python/", onProgress);
  desk = await new Python(onProgress).ready();
  navigator.storage?.persist?.().catch(() => {});
  return { ask, study, removeFolder: (folder) => inTurn(() => removeFolder(folder)) };
}
