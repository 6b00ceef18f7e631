// The open game, as the editor and the panels share it.

import { Refused, ask } from "./link.js";
import { say } from "./talk.js";
import { Texts } from "./texts.js";

const LOOK_MS = 1000;

// Its events: "text" (a file has a new text from outside the editor; `detail` is its name), "state" (what is saved, or
// in trouble), "outline" (its name, files or choices), "rules" (what the panels show is out of date).
export class Game extends EventTarget {
  outline = { files: [] };
  #players = null;
  #isClosed = false;
  #outlined = Promise.resolve();
  #isOutlineDue = false;

  constructor(file) {
    super();
    this.file = file;
    this.texts = new Texts({
      text: (name) => this.#tell("text", name),
      state: () => this.#tell("state"),
      saved: () => this.refresh(),
      aside: (name) => say(`The other version is kept as ${name}.`),
    });
  }

  async open() {
    await this.texts.load(this.file);
    await this.#readOutline();
    this.#watch();
  }

  async close() {
    this.#isClosed = true;
    await this.texts.save();
  }

  on(event, listener) {
    this.addEventListener(event, ({ detail }) => listener(detail));
  }

  // Null for the usual number.
  get players() {
    return this.outline.players?.includes(this.#players) ? this.#players : null;
  }

  set players(count) {
    this.#players = count;
    this.#tell("rules");
  }

  // Differs whenever the saved rules or the number of players do.
  get revision() {
    return JSON.stringify([this.players ?? this.outline.usualPlayers, this.outline.files.map((name) => this.texts.files.get(name)?.version)]);
  }

  // Saves every edit, and gives what a message about the game starts with.
  async saved() {
    if (!(await this.texts.save())) throw new Refused(409, { error: "Your edit has to be saved first. The notice above says what is in the way." });
    await this.#outlined;
    return { game: this.file, players: this.players };
  }

  // Some file that the game reads may have changed.
  refresh() {
    if (this.#isOutlineDue || this.#isClosed) return;
    this.#isOutlineDue = true;
    this.#outlined = this.#outlined.then(async () => {
      this.#isOutlineDue = false;
      await this.#readOutline().catch((error) => {
        if (error.status === undefined) throw error; // the notices tell of a refusal's cause
      });
      this.#tell("rules");
    });
  }

  // While the rules cannot be read, the files and choices that were known stay.
  async #readOutline() {
    const found = await ask("loading/outline", { game: this.file });
    const files = [...new Set([this.file, ...found.files, ...(found.isRead ? [] : this.outline.files)])];
    await Promise.allSettled(files.map((name) => this.texts.load(name)));
    this.outline = { ...this.outline, ...found, files: files.filter((name) => this.texts.files.has(name)) };
    this.#tell("outline");
  }

  async #watch() {
    while (!this.#isClosed) {
      if (!document.hidden) await this.texts.look();
      await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    }
  }

  #tell(event, detail) {
    if (!this.#isClosed) this.dispatchEvent(new CustomEvent(event, { detail }));
  }
}
