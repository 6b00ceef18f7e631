// Messages to Python in this page. Editing, the table and each study have a worker of their own, so that none waits
// for another. A study is stopped by ending its worker. A worker's memory never shrinks, so a swollen one is replaced.

import { partsAt, startPython } from "../python/python.js";
import { STOPPED } from "./link.js";
import { changesSince, keep, removeFolder } from "./store.js";

const MODULE = "rulesrun.studio.in_browser";
const MOST_BYTES = 500e6;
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
    return (await (await this.#started).heapBytes()) > MOST_BYTES;
  }

  // Asks about the worker's files as they are.
  async askAtOnce(path, message, onProgress, changes = {}) {
    const { status, body } = await (await this.#started).ask(path, { ...changes, message }, onProgress);
    return status === 200 ? body : { status, body };
  }

  // If another tab wrote a file first, the question is put again, and Python then sees the conflict.
  async ask(path, message, onProgress) {
    await this.#started;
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
let isRenewing = false;

// One at a time, so that the worker's files and the stored ones change in step.
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

// The old worker goes on answering until the new one has started.
async function renewDesk() {
  if (isRenewing) return;
  isRenewing = true;
  try {
    if (!(await desk.isSwollen())) return;
    const fresh = await new Python().ready();
    await inTurn(() => {
      desk.end();
      desk = fresh;
    });
  } finally {
    isRenewing = false;
  }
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

function ask(path, message) {
  if (path.startsWith("tables/")) return askTable(path, message);
  return inTurn(() => desk.ask(path, message)).finally(renewDesk);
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
