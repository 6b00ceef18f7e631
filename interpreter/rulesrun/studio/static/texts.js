// The open game's files: saving edits after a pause, and noticing what has changed elsewhere.

import { draftsOf, dropDraft, keepDraft } from "./drafts.js";
import { AWAY, ask } from "./link.js";

const PAUSE_MS = 400;
const CONFLICT = 409;
export const isText = (name) => !/\.xlsx$/i.test(name);

class File {
  text = ""; // as it is in the editor
  saved = ""; // as it was at `version`
  sent = null; // the text of a save whose answer may have been lost
  version = null; // null if there is no such file
  isInConflict = false;
  trouble = ""; // why it could not be saved
  isDrafted = true; // the browser has whatever is not saved

  get isDirty() {
    return this.text !== this.saved;
  }
}

export class Texts {
  files = new Map();
  isAway = false; // the server does not answer
  #queue = Promise.resolve();
  #timer = 0;
  #hear;

  // `hear.text(name)`: it has a new text from outside the editor. `hear.saved()`: a file on disk has changed.
  // `hear.state()`: anything has. `hear.aside(name)`: one side of a conflict has been put in this file.
  constructor(hear) {
    this.#hear = hear;
  }

  get unsaved() {
    return Object.fromEntries([...this.files].filter(([, file]) => file.isDirty).map(([name, file]) => [name, file.text]));
  }

  load(name) {
    return this.#inTurn(async () => {
      if (!this.files.has(name)) this.files.set(name, await this.#opened(name));
      if (this.files.get(name).isDirty) this.#saveSoon();
      return this.files.get(name).text;
    });
  }

  edit(name, text) {
    const file = this.files.get(name);
    file.text = text;
    this.#draft(name, file);
    this.#saveSoon();
    this.#hear.state();
  }

  // Saves what can be saved, and gives whether that was everything.
  async save() {
    clearTimeout(this.#timer);
    await this.#inTurn(async () => {
      for (const [name, file] of this.files) if (file.isDirty && !file.isInConflict) await this.#save(name, file);
    });
    return !Object.keys(this.unsaved).length;
  }

  // Takes up what has changed on disk, and tries again to save what could not be.
  async look() {
    await this.#inTurn(async () => {
      const versions = await ask("files/versions", { names: [...this.files.keys()] });
      this.isAway = false;
      for (const [name, file] of this.files) {
        const isSame = versions[name] === file.version;
        if (file.isInConflict && (isSame || !file.isDirty)) {
          file.isInConflict = false; // one side has been undone
          this.#saveSoon();
        }
        if (!isSame && !file.isInConflict) this.#meet(name, file, await this.#read(name));
      }
    }).catch((error) => (this.isAway = error.status === AWAY));
    if ([...this.files.values()].some((file) => file.trouble)) await this.save();
    this.#hear.state();
  }

  // Ends a conflict, or brings back a file that has been removed.
  settle(name, mine) {
    return this.#inTurn(async () => {
      const file = this.files.get(name);
      const { text } = file;
      const kept = await ask("files/settle", { name, text, mine });
      if (kept.aside) this.#hear.aside(kept.aside);
      // Whatever was typed meanwhile is a new edit of mine.
      if (mine || file.text === text) this.#take(name, file, kept, mine ? file.text : kept.text);
    });
  }

  replace(name, data, version) {
    return this.#inTurn(() => ask("files/replace", { name, data, version })).finally(() => this.look());
  }

  #inTurn(work) {
    const done = this.#queue.then(work).finally(() => this.#hear.state());
    this.#queue = done.catch(() => {});
    return done;
  }

  #saveSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE_MS);
  }

  async #read(name) {
    return isText(name) ? ask("files/read", { name }) : { text: "", version: (await ask("files/versions", { names: [name] }))[name] };
  }

  // The latest edit that a closed tab left is taken up again. Any others are set aside in files.
  async #opened(name) {
    const disk = await this.#read(name);
    const file = Object.assign(new File(), { text: disk.text ?? "", saved: disk.text ?? "", version: disk.version });
    for (const draft of draftsOf(name)) {
      if (draft.text !== file.text && draft.text !== file.saved && file.isDirty) {
        this.#hear.aside((await ask("files/settle", { name, text: draft.text, mine: false })).aside ?? name);
      } else if (draft.text !== file.saved) {
        file.text = draft.text;
        if (disk.version !== null && draft.version !== disk.version && draft.sent !== disk.text) {
          Object.assign(file, { version: draft.version, isInConflict: true });
        }
      }
      dropDraft(name, draft.key);
      this.#draft(name, file);
    }
    return file;
  }

  #draft(name, file) {
    const { text, version, sent } = file;
    if (!file.isDirty) dropDraft(name);
    file.isDrafted = !file.isDirty || keepDraft(name, { text, version, sent });
  }

  async #save(name, file) {
    const { text, version, sent } = file;
    file.sent = text;
    this.#draft(name, file);
    try {
      this.#take(name, file, { ...(await ask("files/save", { name, text, version })), text }, file.text);
    } catch (error) {
      if (error.status === CONFLICT) this.#meet(name, Object.assign(file, { sent }), error.answer);
      else file.trouble = error.message;
      this.isAway = error.status === AWAY;
    }
  }

  // The file on disk is no longer the version that was edited.
  #meet(name, file, disk) {
    if (disk.version === null) {
      file.version = null;
      this.#hear.saved();
    } else if (file.isDirty && [file.text, file.sent].includes(disk.text)) this.#take(name, file, disk, file.text);
    else if (file.isDirty) Object.assign(file, { isInConflict: true, trouble: "" });
    else this.#take(name, file, disk, disk.text);
  }

  // `disk` is what the file holds, and `text` what the editor is to hold.
  #take(name, file, disk, text) {
    const isNew = text !== file.text || !isText(name);
    Object.assign(file, { text, saved: disk.text, version: disk.version, sent: null, isInConflict: false, trouble: "" });
    this.#draft(name, file);
    if (file.isDirty) this.#saveSoon();
    if (isNew) this.#hear.text(name);
    this.#hear.saved();
  }
}
