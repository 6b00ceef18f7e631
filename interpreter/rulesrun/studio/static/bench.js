// The screen of an open game: its header, the desk on the left and the panels on the right.

import { clearDesk, layDesk, relint } from "./desk.js";
import { setUpDivider, turnTo } from "./divider.js";
import { byId, fill, make } from "./dom.js";
import { Game } from "./game.js";
import { ask, isStatic } from "./link.js";
import { drawNotices } from "./notices.js";
import { layPanels } from "./panels.js";
import { agrees, bytesOf, contentsOf, download, pickFiles, say, stemOf, telling } from "./talk.js";

let game = null;
let closePanels = () => {};

// `show` is called when there is something to see, and before anything is measured.
export async function openGame(file, show) {
  const opened = (game = new Game(file));
  await opened.open();
  show();
  turnTo("desk");
  opened.on("outline", drawHeader);
  opened.on("state", () => drawNotices(opened));
  drawHeader();
  drawNotices(opened);
  layDesk(opened);
  closePanels = layPanels(opened);
}

export async function closeGame() {
  closePanels();
  await game?.close();
  clearDesk();
  [game, closePanels] = [null, () => {}];
}

function drawHeader() {
  const { name, players = [], usualPlayers } = game.outline;
  document.title = `${name} · rulesrun studio`;
  fill(byId("title"), name);
  byId("seats").hidden = players.length < 2;
  const select = byId("players");
  if ([...select.options].map(({ value }) => value).join() !== players.join()) fill(select, players.map((count) => new Option(count)));
  select.value = game.players ?? usualPlayers;
}

async function add(picked) {
  const message = { game: game.file, files: await contentsOf(picked) };
  const { added } = await ask("games/add", message).catch(async (error) => {
    if (!error.answer?.taken) throw error;
    const question = make("p", `The game already has ${error.answer.taken.join(", ")}.`);
    return (await agrees("Replace files?", "Replace", question)) ? ask("games/add", { ...message, replace: true }) : {};
  });
  if (!added) return;
  say(`The rules can now name ${added.slice(0, 3).join(", ")}${added.length > 3 ? ` and ${added.length - 3} more` : ""}.`);
  await lookAgain();
}

// Pictures, and files that the rules name but lack, are not watched. They can only have changed while the user was away.
async function lookAgain() {
  await game?.texts.look();
  game?.refresh();
  if (game) relint();
}

async function downloadGame() {
  const { data } = await ask("games/zipped", await game.saved());
  download(`${stemOf(game.file)}.zip`, bytesOf(data), "application/zip");
}

byId("players").onchange = ({ target }) => (game.players = Number(target.value));
byId("add").onclick = () => pickFiles(telling(add));
byId("download").onclick = telling(downloadGame);
byId("download").hidden = !isStatic;
setUpDivider();

let wasAway = false;
// The focus also leaves the window for a frame of its own.
addEventListener("blur", () => setTimeout(() => (wasAway ||= !document.hasFocus())));
addEventListener("focus", () => {
  if (wasAway) lookAgain();
  wasAway = false;
});
document.addEventListener("visibilitychange", () => document.hidden && game?.texts.save());
addEventListener("beforeunload", (event) => {
  const isAtRisk = (file) => file.isDirty && (!file.isDrafted || file.trouble || file.isInConflict);
  if (game && [...game.texts.files.values()].some(isAtRisk)) event.preventDefault();
});
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || !game) return;
  event.preventDefault();
  game.texts.save();
});
