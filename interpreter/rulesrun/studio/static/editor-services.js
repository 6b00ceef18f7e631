// Completion, hover, go to definition and rename. Python answers each, from the text and a place in it.

import * as cm from "./codemirror.js";
import { make } from "./dom.js";
import { commands, remark, sentence, showInBar } from "./editor-bar.js";
import { positionOf, rangeOf } from "./editor-places.js";

const WORD = /[\p{L}\p{M}\p{N}_\u2660-\u2667]*/u;
const WHOLE_WORD = new RegExp(`^${WORD.source}$`, "u");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Gives null if the text has changed by the time that the answer comes.
async function askAt(editor, view, offset, action, more = {}) {
  const { doc } = view.state;
  const message = { ...editor.work, file: editor.name, ...positionOf(doc, offset), ...more };
  const answer = await editor.host.ask(`editor/${action}`, message);
  return view.state.doc === doc ? answer : null;
}

// CodeMirror carries the offers over what is typed while they are on their way.
async function complete(editor, context) {
  const { doc } = context.state;
  const typed = context.matchBefore(WORD).text;
  const isMember = Boolean(context.matchBefore(/[^.\d]\./));
  if (!context.explicit && !isMember && (!typed || /^\d/.test(typed))) return null;
  const message = { ...editor.work, file: editor.name, lastGood: editor.lastGood, ...positionOf(doc, context.pos) };
  const answer = await editor.host.ask("editor/complete", message).catch(() => null);
  if (!answer?.offers.length) return null;
  const options = answer.offers.map(({ text, what, about, ending }, rank) => ({
    label: text,
    detail: what,
    info: about || undefined,
    apply: text + ending,
    sortText: String(rank).padStart(5, "0"),
  }));
  return { from: rangeOf(doc, answer).from, options, validFor: WHOLE_WORD };
}

// Enter takes an offer, unless that is the word as typed, when it must start a line as usual.
function acceptOrBreak(view) {
  const offer = cm.selectedCompletion(view.state);
  const { head } = view.state.selection.main;
  const before = view.state.sliceDoc(view.state.doc.lineAt(head).from, head);
  const typed = before.match(new RegExp(`${WORD.source}$`, "u"))[0];
  return offer !== null && offer.apply !== typed && cm.acceptCompletion(view);
}

const description = ({ name, what, type, about }) =>
  make(".cm-description", make("code", name), ` is ${what}`, type && `: ${type}`, about && make(".cm-hint", about));

async function hover(editor, view, offset, side) {
  if (!view.state.wordAt(offset)) return null;
  const found = await askAt(editor, view, side < 0 ? offset - 1 : offset, "hover").catch(() => null);
  if (!found?.name) return null;
  const { from, to } = rangeOf(view.state.doc, found);
  return { pos: from, end: to, above: true, create: () => ({ dom: description(found) }) };
}

async function describe(editor, view) {
  const found = await askAt(editor, view, view.state.selection.main.head, "hover");
  if (found?.name) showInBar(view, description(found));
  else if (found) remark(view, "put the cursor on a name or a key first");
}

// Where several things share the name, each use of this goes to the next.
async function goToDefinition(editor, view) {
  const { doc, selection } = view.state;
  const answer = await askAt(editor, view, selection.main.head, "definition");
  if (!answer) return;
  const { places } = answer;
  if (!places.length) return remark(view, "there is no name here that the ruleset declares");
  const { line } = positionOf(doc, selection.main.head);
  const here = places.findIndex((place) => place.file === editor.name && place.line === line);
  const place = places[(here + 1) % places.length];
  if (place.library) {
    const from = `From the bundled library ${place.library}, line ${place.line}:`;
    return showInBar(view, make("", from, make("pre", place.excerpt)));
  }
  if (place.file !== editor.name) await editor.host.reveal(place.file, place.row || place.line);
  if (place.file === editor.name) editor.goTo(place.line, place.column);
}

// The box opens at once, or a new name that is typed straight away would go into the text.
async function rename(editor, view) {
  const { head } = view.state.selection.main;
  const { from, to } = view.state.wordAt(head) ?? { from: head, to: head };
  const input = make("input", { value: view.state.sliceDoc(from, to), spellcheck: "false", autocapitalize: "off" });
  const why = make(".cm-refusal");
  async function submit(event) {
    event.preventDefault();
    why.textContent = "";
    try {
      const answer = await askAt(editor, view, head, "rename", { name: input.value });
      if (!answer || !input.isConnected) return;
      await editor.change(answer.files);
      const files = answer.files.map(({ file }) => file).join(", ");
      remark(view, files ? `renamed in ${counted(answer.places, "place")}, in ${files}` : "that is its name already");
      view.focus();
    } catch (error) {
      why.textContent = sentence(error.message);
    }
  }
  showInBar(view, make("form", { submit }, make("label", "New name ", input), make("button", "Rename"), why));
  input.focus();
  input.select();
  try {
    const found = await askAt(editor, view, head, "renamable");
    if (!found || input.value !== input.defaultValue) return;
    input.value = found.name; // a card's may have several words
    input.select();
  } catch (error) {
    why.textContent = sentence(error.message);
  }
}

export function services(editor) {
  const command = (work) => (view) => work(editor, view).catch((error) => remark(view, error.message));
  function mousedown(event, view) {
    const anchor = (event.ctrlKey || event.metaKey) && event.button === 0 ? view.posAtCoords(event) : null;
    if (anchor === null) return false;
    view.dispatch({ selection: { anchor } });
    command(goToDefinition)(view);
    return true;
  }
  const keys = [
    { key: "Enter", run: acceptOrBreak },
    { key: "Tab", run: cm.acceptCompletion },
    ...cm.completionKeymap.filter(({ key }) => key !== "Enter"),
  ];
  return [
    cm.autocompletion({ override: [(context) => complete(editor, context)], icons: false, defaultKeymap: false }),
    cm.Prec.highest(cm.keymap.of(keys)),
    cm.hoverTooltip((view, offset, side) => hover(editor, view, offset, side), { hideOnChange: true }),
    cm.EditorView.domEventHandlers({ mousedown }),
    commands.of({ label: "What is this?", key: "F1", run: command(describe) }),
    commands.of({ label: "Rename", key: "F2", run: command(rename) }),
    commands.of({ label: "Definition", key: "F12", run: command(goToDefinition) }),
  ];
}
