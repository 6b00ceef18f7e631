// Colours and indents for a ruleset. CodeMirror parses the YAML, and the code in its scalars is split here.

import * as cm from "./codemirror.js";

const words = (text) => new Set(text.trim().split(/\s+/));

// A test holds these three to the grammar. Only the first are keywords wherever they stand.
const RESERVED = words(`and or not if elif else for in is`);
const OPENING = words(`while as may choose move deal shuffle flip roll turn resolve reveal tell slip let pass
  reverse eliminate restore goto say pause record break return`);
const JOINING = words(`to from into bottom of each at face up down over one asking order by has
  enters leaves starts ends may choose turn`);
const CONSTANTS = words(`true false none empty`);

// Keys whose values are for people, where only what is in braces is code.
const PROSE = words(`name about why_not label say assumptions use image sheet front back`);
const STATEMENTS = words(`do when_empty is effect`);

const TOKEN = /(#.*)|("[^"\n]*"?|'[^'\n]*')|([\p{L}_][\p{L}\p{M}\p{N}_]*)|(\d+)/gu;
const BRACES = /\{[^{}\n]*\}/g;
const SCALARS = new Set(["Literal", "QuotedLiteral", "BlockLiteralContent"]);

function* wording(text, start) {
  for (const { 0: part, index } of text.matchAll(BRACES)) yield [start + index, start + index + part.length, "field"];
}

function kindOf(word, before, after, hasStatements) {
  if (/(?<!\.)\.$/.test(before)) return "";
  if (RESERVED.has(word)) return "keyword";
  if (CONSTANTS.has(word)) return "constant";
  if (after.startsWith("(")) return "call";
  if (/^ *(?:[.[]|[-+]?=)/.test(after)) return "";
  if (/(?:^|[:;\n])\s*$/.test(before)) return hasStatements && OPENING.has(word) ? "keyword" : "";
  return JOINING.has(word) ? "keyword" : "";
}

function* code(text, start, hasStatements) {
  for (const { 0: token, 1: comment, 2: string, 3: word, index } of text.matchAll(TOKEN)) {
    const end = index + token.length;
    const [before, after] = [text.slice(Math.max(0, index - 60), index), text.slice(end, end + 4)];
    const kind = word ? kindOf(word, before, after, hasStatements) : comment ? "comment" : string ? "string" : "constant";
    if (kind) yield [start + index, start + end, kind];
    if (string) yield* wording(token, start + index);
  }
}

// The keys that a node is under, from the innermost.
function keysOver(node, doc) {
  const keys = [];
  for (let pair = node.parent; pair; pair = pair.parent) {
    const key = pair.name === "Pair" && pair.getChild("Key");
    if (key) keys.push(doc.sliceString(key.from, key.to));
  }
  return keys;
}

function* parts(node, doc) {
  const text = doc.sliceString(node.from, node.to);
  const keys = keysOver(node, doc);
  const quotes = node.name === "QuotedLiteral" ? 1 : 0;
  if (PROSE.has(keys[0])) {
    yield [node.from, node.to, "string"];
    yield* wording(text, node.from);
  } else {
    const hasStatements = STATEMENTS.has(keys[0]) || ["define", "cards"].includes(keys.at(-1));
    yield* code(text.slice(quotes, text.length - quotes), node.from + quotes, hasStatements);
  }
}

function colours({ state, viewport }) {
  const found = [];
  const enter = (node) => {
    if (node.name === "Key") found.push([node.from, node.to, keysOver(node.node, state.doc).length > 1 ? "key" : "section"]);
    else if (node.name === "Comment") found.push([node.from, node.to, "comment"]);
    else if (SCALARS.has(node.name)) found.push(...parts(node.node, state.doc));
    return node.name !== "Key";
  };
  cm.syntaxTree(state).iterate({ ...viewport, enter });
  const marks = found
    .filter(([from, to]) => from < to)
    .map(([from, to, kind]) => cm.Decoration.mark({ class: `tok-${kind}` }).range(from, to));
  return cm.Decoration.set([...marks, ...hangings(state, viewport)], true);
}

// What wraps of a long line hangs under its start, so that it is not mistaken for a key at the margin.
function* hangings({ doc }, { from, to }) {
  for (let number = doc.lineAt(from).number; number <= doc.lineAt(to).number; number++) {
    const line = doc.line(number);
    const attributes = { style: `--hang: ${Math.min(line.text.search(/[^ ]|$/), 24) + 4}ch` };
    yield cm.Decoration.line({ attributes }).range(line.from);
  }
}

const colouring = cm.ViewPlugin.define(
  (view) => ({
    marks: colours(view),
    update({ view, viewportChanged, state, startState }) {
      if (viewportChanged || cm.syntaxTree(state) !== cm.syntaxTree(startState)) this.marks = colours(view);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

// A new line lines up with the one above, or goes under it after a colon or a `|`. That suits YAML and code alike.
const indenting = cm.indentService.of((context, offset) => {
  const { text } = context.lineAt(offset, -1);
  const [lead] = text.match(/^ *(?:- +(?=[\w"']+:))?/);
  return lead.length + (/(?::|: +[|>]-?) *(?:#.*)?$/.test(text) ? context.unit : 0);
});

export const rulesLanguage = [
  cm.yaml(),
  colouring,
  indenting,
  cm.foldGutter({ openText: "▾", closedText: "▸" }),
  cm.keymap.of(cm.foldKeymap),
];
