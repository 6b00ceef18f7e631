// When the ruleset is linted: quickly after a pause in typing, and in full when the typing has stopped.

import { make } from "./dom.js";
import { rangeOf } from "./editor-places.js";

const PAUSE = 250; // milliseconds without a change before the quick lint
const IDLE = 900; // and further ones before the full lint
const RETRY = 2000; // while the server is away

// One request is out at a time, and its answer is dropped if anything has changed since it left.
export class Linter {
  problems = [];
  lastGood = new Map(); // texts by file
  #editor;
  #onProblems;
  #revision = 0;
  #timer;
  #running = Promise.resolve();

  constructor(editor, onProblems) {
    this.#editor = editor;
    this.#onProblems = onProblems;
  }

  soon() {
    this.#revision += 1;
    this.#after(PAUSE, true);
  }

  forget() {
    this.#revision += 1;
    this.problems = [];
    this.lastGood.clear();
  }

  #after(wait, quick) {
    const revision = this.#revision;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#running = this.#running.then(() => this.#lint(revision, quick)).catch(reportError);
    }, wait);
  }

  async #lint(revision, quick) {
    const { host, name, text, work } = this.#editor;
    if (revision !== this.#revision || !work.game) return;
    const answer = await host.ask("editor/problems", { ...work, quick }).catch((error) => ({ error }));
    if (revision !== this.#revision) return;
    if (answer.error?.status === 0) return this.#after(RETRY, quick);
    if (answer.isReadable) this.lastGood.set(name, text);
    this.problems = answer.problems ?? [unchecked(work.game, answer.error)];
    if (quick) this.#after(IDLE, false);
    this.#onProblems();
    host.problems(this.problems, !quick);
  }
}

// A lint that fails must not leave the last one's "no problems" standing.
function unchecked(file, error) {
  const place = { file, line: 1, column: 1, endLine: 1, endColumn: 1, cell: "" };
  const message = `the rules could not be checked: ${error.message}`;
  return { ...place, severity: "error", code: "unchecked", message, hint: "" };
}

export const marks = (doc, problems) =>
  problems.map(({ severity, code, message, hint, ...place }) => ({
    ...rangeOf(doc, place),
    severity,
    message: `${message}\n${hint}`.trim(),
    renderMessage: () => make("", message, " ", make("small", code), hint && make(".cm-hint", hint)),
  }));
