// The bar under the text. It has a button for each command, and is where a command answers or asks.

import * as cm from "./codemirror.js";
import { make } from "./dom.js";

// Each is {label, key, run}.
export const commands = cm.Facet.define();

const put = cm.StateEffect.define();
// An element, or null. A remark goes at the next change or move of the cursor.
const content = cm.StateField.define({
  create: () => null,
  update(node, change) {
    const effect = change.effects.findLast((each) => each.is(put));
    return effect ? effect.value : change.docChanged || change.selection ? null : node;
  },
});

export const showInBar = (view, node) => view.dispatch({ effects: put.of(node) });

export const sentence = (text) => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

export const remark = (view, text) => showInBar(view, make("", sentence(text)));

function clear(view) {
  if (!view.state.field(content)) return false;
  showInBar(view, null);
  view.focus();
  return true;
}

function panel(view) {
  const said = make(".cm-said", { role: "status", keydown: (event) => event.key === "Escape" && clear(view) });
  const buttons = view.state.facet(commands).map(({ label, key, run }) => {
    const click = () => {
      view.focus();
      run(view);
    };
    return make("button", { type: "button", click }, label, key && make("kbd", key));
  });
  return {
    dom: make(".cm-bar", said, make(".cm-commands", buttons)),
    update({ state, startState }) {
      const node = state.field(content);
      if (node !== startState.field(content)) said.replaceChildren(node ?? "");
    },
  };
}

function nextProblem(view) {
  if (!cm.nextDiagnostic(view) && !cm.diagnosticCount(view.state)) remark(view, "no problem is marked in this file");
  return true;
}

export const bar = [
  content,
  commands.of({ label: "Next problem", key: "F8", run: nextProblem }),
  commands.of({ label: "Find", run: cm.openSearchPanel }),
  cm.showPanel.of(panel),
  cm.keymap.compute([commands], (state) => [
    ...state
      .facet(commands)
      .filter(({ key }) => key)
      .map(({ key, run }) => ({ key, run: (view) => (run(view), true) })),
    { key: "Escape", run: clear },
  ]),
];
