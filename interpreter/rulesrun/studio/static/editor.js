// The editor of a ruleset's text files. It never saves: each change goes to `host.write`.
//
// CodeMirror lives in a shadow root, where its styles need no leave from the Content-Security-Policy.

import * as cm from "./codemirror.js";
import { bar } from "./editor-bar.js";
import { rulesLanguage } from "./editor-language.js";
import { Linter, marks } from "./editor-lint.js";
import { services } from "./editor-services.js";
import { theme } from "./editor-theme.js";

const MARK = "\ufeff";
const fromElsewhere = cm.Annotation.define();
const isRuleset = (name) => /\.ya?ml$/i.test(name);

// CodeMirror holds a text without its byte-order mark, and with \n for each line end.
const held = (text) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
const savedLike = (model, text) =>
  (model.startsWith(MARK) ? MARK : "") + text.replaceAll("\n", model.match(/\r\n?|\n/)?.[0] ?? "\n");

const visit = cm.StateEffect.define();
const visited = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(lines, change) {
    const start = change.effects.find((effect) => effect.is(visit))?.value;
    if (start !== undefined) return cm.Decoration.set(cm.Decoration.line({ class: "cm-visited" }).range(start));
    return change.docChanged || change.selection ? cm.Decoration.none : lines;
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

// Dictation puts in several lines at once. Left to Chromium, that can disturb lines far from the cursor.
const wholeLines = cm.EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !/[\r\n]/.test(data)) return false;
    view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input" });
    return true;
  },
});

// It sends the event `problems` after each lint.
export class Editor extends EventTarget {
  #files = new Map(); // by name: the text as it is saved, and while another is shown, the state and scroll
  #name = "";
  #linter;
  #view;

  constructor(element, host) {
    super();
    const holder = element.appendChild(document.createElement("div"));
    holder.style.height = "100%";
    const root = holder.attachShadow({ mode: "open" });
    this.host = host;
    this.#view = new cm.EditorView({ root, parent: root, state: this.#blank() });
    this.#linter = new Linter(this, () => {
      this.#mark();
      this.dispatchEvent(new Event("problems"));
    });
  }

  get name() {
    return this.#name;
  }

  get text() {
    return this.#files.get(this.#name)?.text ?? "";
  }

  // Those of the last lint, in every file.
  get problems() {
    return this.#linter.problems;
  }

  // The shown file's latest text whose YAML and keys were sound.
  get lastGood() {
    return this.#linter.lastGood.get(this.#name) ?? "";
  }

  // What every message about the ruleset carries. A saved table is left to be read in its own encoding.
  get work() {
    const shown = isRuleset(this.#name) ? { [this.#name]: this.text } : {};
    return { game: this.host.game(), texts: { ...this.host.unsaved(), ...shown } };
  }

  show(name, text) {
    const view = this.#view;
    if (name !== this.#name) {
      const scroll = view.scrollSnapshot();
      Object.assign(this.#files.get(this.#name) ?? {}, { state: view.state, scroll });
      if (!this.#files.has(name)) this.#files.set(name, { state: this.#state(name, text) });
      const file = this.#files.get(name);
      this.#name = name;
      view.setState(file.state);
      view.dispatch({ effects: file.scroll ?? cm.EditorView.scrollIntoView(0) });
    }
    this.#files.get(name).text = text;
    const after = held(text);
    const changes = cm
      .diff(view.state.doc.toString(), after, { scanLimit: 5000 })
      .map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: after.slice(fromB, toB) }));
    view.dispatch({ changes, annotations: [fromElsewhere.of(true), cm.isolateHistory.of("full")] });
    this.lint();
  }

  // Makes changes of the user's to text files, shown or not: [{file, before, after}]. It makes all or none.
  async change(changes) {
    const texts = await Promise.all(changes.map(({ file }) => this.host.read(file)));
    const now = changes.map(({ file }, index) => (file === this.#name ? this.text : texts[index]));
    const overtaken = changes.find(({ before }, index) => held(before) !== held(now[index]));
    if (overtaken) throw new Error(`${overtaken.file} has changed since, so it is left as it is`);
    for (const [index, { file, after }] of changes.entries()) {
      const text = now[index].startsWith(MARK) && !after.startsWith(MARK) ? MARK + after : after;
      if (file === this.#name) this.show(file, text);
      this.host.write(file, text);
    }
    this.lint();
  }

  goTo(line, column = 1) {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    const anchor = Math.min(from + Math.max(0, column - 1), to);
    const effects = [visit.of(from), cm.EditorView.scrollIntoView(anchor, { y: "center" })];
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }

  lint() {
    this.#linter.soon();
  }

  forget() {
    this.#files.clear();
    this.#name = "";
    this.#linter.forget();
    this.#view.setState(this.#blank());
    this.dispatchEvent(new Event("forget"));
  }

  #mark() {
    const own = this.problems.filter((problem) => problem.file === this.#name);
    const { state } = this.#view;
    this.#view.dispatch(cm.setDiagnostics(state, marks(state.doc, own)));
  }

  #typed(update) {
    if (!update.transactions.some((each) => each.docChanged && !each.annotation(fromElsewhere))) return;
    const file = this.#files.get(this.#name);
    file.text = savedLike(file.text, update.state.doc.toString());
    this.host.write(this.#name, file.text);
    this.lint();
  }

  #blank() {
    return cm.EditorState.create({ extensions: [theme, cm.EditorView.editable.of(false)] });
  }

  #state(name, text) {
    const description = "Tab indents. To leave the editor, press Escape and then Tab.";
    const extensions = [
      theme,
      visited,
      wholeLines,
      cm.lintGutter(),
      cm.lineNumbers(),
      cm.history(),
      cm.highlightSpecialChars(),
      cm.highlightActiveLine(),
      cm.highlightSelectionMatches({ minSelectionLength: 2 }),
      cm.bracketMatching(),
      cm.search({ top: true }),
      cm.EditorView.lineWrapping,
      cm.EditorView.scrollMargins.of(() => ({ bottom: 60 })), // the list of problems grows from below
      cm.EditorView.contentAttributes.of({ "aria-label": name, "aria-description": description }),
      cm.EditorView.updateListener.of((update) => this.#typed(update)),
      isRuleset(name) ? [rulesLanguage, services(this)] : [],
      bar,
      cm.keymap.of([...cm.searchKeymap, ...cm.historyKeymap, ...cm.defaultKeymap, cm.indentWithTab]),
    ];
    return cm.EditorState.create({ doc: held(text), extensions });
  }
}
