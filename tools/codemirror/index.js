// What the studio uses of CodeMirror. The bundle has only this.

export { acceptCompletion, autocompletion, completionKeymap, selectedCompletion } from "@codemirror/autocomplete";
export { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
export { yaml } from "@codemirror/lang-yaml";
export { bracketMatching, foldGutter, foldKeymap, indentService, syntaxTree } from "@codemirror/language";
export { diagnosticCount, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
export { diff } from "@codemirror/merge";
export { highlightSelectionMatches, openSearchPanel, search, searchKeymap } from "@codemirror/search";
export { Annotation, EditorState, Facet, Prec, StateEffect, StateField } from "@codemirror/state";
export {
  Decoration,
  EditorView,
  ViewPlugin,
  highlightActiveLine,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  showPanel,
} from "@codemirror/view";
