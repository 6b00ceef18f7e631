// The left half: the game's files in the editor, its cards in the grid, and what lint finds.

import { turnTo } from "./divider.js";
import { byId, fill, make } from "./dom.js";
import { Editor } from "./editor.js";
import { Grid } from "./grid.js";
import { ask } from "./link.js";
import { problemRow } from "./problems.js";
import { drawTabs } from "./tabs.js";
import { counted, lastPart, say } from "./talk.js";
import { isText } from "./texts.js";

const GRID = Symbol("the grid");
const MOST_LISTED = 100;
const isTable = (name) => /\.(csv|tsv|xlsx)$/i.test(name);
let game = null;
let front = null; // a file's name, or GRID
let editor, grid;

const host = {
  ask,
  say,
  game: () => game?.file,
  unsaved: () => game?.texts.unsaved ?? {},
  read: (name) => game.texts.load(name),
  write(name, text) {
    game.texts.edit(name, text);
    drawVerdict(null);
  },
  replace: (name, data, was) => game.texts.replace(name, data, was),
  reveal: (file, line) => reveal({ file, line }),
  problems: drawVerdict,
};

export function layDesk(opened) {
  game = opened;
  editor ??= new Editor(byId("text"), host);
  grid ??= new Grid(byId("grid"), host, editor);
  game.on("outline", () => (front === GRID || game.outline.files.includes(front) ? drawFiles() : bring(game.file)));
  game.on("text", (name) => {
    if (name === editor.name) editor.show(name, game.texts.files.get(name).text);
    relint();
  });
  fill(byId("problems"));
  drawVerdict(null);
  bring(game.file);
  editor.lint();
}

export function clearDesk() {
  editor?.forget();
  game = front = null;
}

export function relint() {
  editor.lint();
  if (front === GRID) grid.refresh();
}

async function bring(wanted) {
  front = wanted;
  drawFiles();
  byId("text").hidden = front === GRID;
  byId("grid").hidden = front !== GRID;
  if (front !== GRID) return editor.show(front, game.texts.files.get(front).text);
  await game.texts.save();
  await grid.refresh();
}

function drawFiles() {
  const [main, ...others] = game.outline.files.filter(isText).map((name) => [name, lastPart(name)]);
  drawTabs(byId("files"), [main, [GRID, "Card table"], ...others], front, bring);
}

// Opens a place: a `file` with a `line`, which in a card table is the row.
export async function reveal(place) {
  const file = place.file?.replaceAll("\\", "/") ?? game.file;
  if (!game.outline.files.includes(file)) return say("That is in a bundled library, which cannot be edited.");
  turnTo("desk");
  if (isTable(file)) {
    await bring(GRID);
    if ((await grid.showCell({ ...place, file })) || !isText(file)) return;
  }
  await bring(file);
  editor.goTo(place.line, place.column ?? 1);
}

// An edit of the ruleset that did not come from the editor. It can be undone there.
export async function rewrite(text, line) {
  await bring(game.file);
  editor.show(game.file, text);
  host.write(game.file, text);
  editor.goTo(line);
  editor.lint();
}

// With no `problems`, the text has changed and nothing is known of it yet.
function drawVerdict(problems, isFull) {
  const verdict = byId("verdict");
  if (!problems) return fill(Object.assign(verdict, { className: "" }), "Checking…");
  const counts = ["error", "warning"].map((kind) => [kind, problems.filter(({ severity }) => severity === kind).length]).filter(([, count]) => count);
  verdict.className = counts[0]?.[0] ?? (isFull ? "good" : "");
  fill(verdict, counts.map(([kind, count]) => counted(count, kind)).join(", ") || (isFull ? "No problems" : "Checking…"));
  const more = problems.length - MOST_LISTED;
  fill(byId("problems"), problems.slice(0, MOST_LISTED).map((each) => problemRow(each, reveal)), more > 0 && make("li.faint", `${more} more`));
}
