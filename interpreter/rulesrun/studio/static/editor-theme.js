// How the editor looks. Colours come from the page.
// CodeMirror's own marks are data: pictures, which a strict policy refuses.

import * as cm from "./codemirror.js";

const edge = "1px solid var(--line)";
const tint = (colour, share) => `color-mix(in srgb, var(--${colour}) ${share}%, transparent)`;
const control = {
  padding: "3px 8px",
  border: edge,
  borderRadius: "6px",
  background: "var(--paper)",
  color: "inherit",
  font: "inherit",
};

const severities = Object.fromEntries(
  ["error", "warning"].flatMap((kind) => [
    [
      `.cm-lintRange-${kind}`,
      { backgroundImage: "none", textDecoration: `underline wavy var(--${kind})`, textDecorationSkipInk: "none" },
    ],
    [`.cm-lint-marker-${kind}`, { content: "normal", background: `var(--${kind})` }],
    [`.cm-diagnostic-${kind}`, { borderLeftColor: `var(--${kind})` }],
  ]),
);

export const theme = cm.EditorView.theme({
  "&": { height: "100%", background: "var(--paper)", color: "var(--ink)", fontSize: "13.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)", paddingBottom: "30vh" },
  ".cm-line": { paddingLeft: "calc(6px + var(--hang, 0px))", textIndent: "calc(-1 * var(--hang, 0px))" },
  ".cm-gutters": { border: "none", background: "var(--paper)", color: "var(--muted)" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: tint("ink", 5) },
  ".cm-line.cm-visited, &.cm-focused .cm-line.cm-visited": { background: tint("accent", 20) },
  ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { background: tint("accent", 18) },
  ".cm-searchMatch": { background: tint("warning", 25) },
  ".cm-searchMatch-selected": { background: tint("warning", 55) },
  ".cm-foldPlaceholder": { border: edge, background: "var(--sunken)", color: "var(--muted)" },

  ".tok-section": { color: "light-dark(#174a8b, #8ab8f5)", fontWeight: "700" },
  ".tok-key": { color: "light-dark(#1d5fae, #8ab8f5)" },
  ".tok-keyword": { color: "light-dark(#922d96, #e2a0e8)" },
  ".tok-call": { color: "light-dark(#0b6b78, #6fd0dc)" },
  ".tok-string": { color: "light-dark(#376b22, #a5cf8d)" },
  ".tok-constant, .tok-field, .tok-field .tok-string": { color: "light-dark(#a14a06, #f0b070)" },
  ".tok-comment": { color: "var(--muted)", fontStyle: "italic" },

  ...severities,
  ".cm-lintRange": { paddingBottom: "0" },
  ".cm-gutter-lint": { width: "16px" },
  ".cm-lint-marker": { width: "8px", height: "8px", margin: "4px 2px", borderRadius: "50%" },
  ".cm-lint-marker-warning": { ...severities[".cm-lint-marker-warning"], borderRadius: "1px" },
  ".cm-diagnostic small": { color: "var(--muted)" },
  ".cm-diagnostic, .cm-tooltip .cm-description": { padding: "6px 10px" },
  ".cm-hint": { marginTop: "2px", color: "var(--muted)", whiteSpace: "pre-wrap" },
  "code, pre": { fontFamily: "var(--mono)" },
  code: { fontWeight: "700" },

  ".cm-tooltip": {
    maxWidth: "min(34em, 90vw)",
    border: edge,
    borderRadius: "6px",
    background: "var(--panel)",
    boxShadow: "0 4px 16px #0003",
    fontFamily: "var(--sans)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "14em", fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 8px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: tint("accent", 22), color: "inherit" },
  ".cm-completionDetail": { marginLeft: "1em", color: "var(--muted)", font: "12px var(--sans)" },
  ".cm-completionMatchedText": { fontWeight: "700", textDecoration: "none" },

  ".cm-panels": { zIndex: "2", background: "var(--panel)", color: "inherit", font: "13px var(--sans)" },
  ".cm-panels-top": { borderBottom: edge },
  ".cm-panels-bottom": { borderTop: edge },
  ".cm-textfield, .cm-button, .cm-said input, .cm-said button": control,
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-said:has(*)": { maxHeight: "40vh", padding: "6px 10px", overflow: "auto", borderBottom: edge },
  ".cm-said form": { display: "flex", flexWrap: "wrap", alignItems: "center", gap: "0 6px" },
  ".cm-said pre": { margin: "4px 0 0", whiteSpace: "pre-wrap" },
  ".cm-refusal": { flexBasis: "100%", color: "var(--error)" },
  ".cm-commands": { display: "flex", flexWrap: "wrap", padding: "2px 4px" },
  ".cm-commands button": { ...control, border: "none", background: "none", color: "var(--muted)", cursor: "pointer" },
  ".cm-commands button:hover": { background: tint("ink", 7), color: "var(--ink)" },
  ".cm-commands kbd": { marginLeft: "5px", padding: "0 3px", border: edge, borderRadius: "3px", font: "10px var(--sans)" },
});
