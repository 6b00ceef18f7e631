// The first screen: your games, and those to start from.

import { button, byId, fill, make } from "./dom.js";
import { ask, isStatic, removeFolder } from "./link.js";
import { agrees, contentsOf, counted, pickFiles, say, telling } from "./talk.js";

const SIGNS = ["♠♥♣", "♥♠♦", "♦♣♥", "♣♦♠", "?★?", "⚀⚃⚅", "◆●▲", "✦❖✦", "▦▣▦", "♥★♥"];
const HUES = [152, 214, 26, 348, 272, 190, 42, 4, 96, 318];

const linkTo = (game) => `#${new URLSearchParams({ game })}`;
const playersOf = ({ players }) => players && `${players.replace("..", "–")} player${players === "1" ? "" : "s"}`;

function cover(look) {
  const signs = [...SIGNS[look % SIGNS.length]];
  const cards = signs.map((sign) => make("♥♦★●".includes(sign) ? "i.red" : "i", sign));
  return make("span.cover", { "aria-hidden": "true", "--hue": HUES[look % HUES.length] }, cards);
}

const words = (name, small, about) => make("span.words", make("b", name), small && make("small", small), about && make("span.about", about));

async function start(box) {
  const name = make("input", { value: box?.name ?? "My game", maxlength: "60", required: "required" });
  const kept = isStatic ? "It is kept in this browser." : "It gets a folder of its own, inside the studio’s.";
  const about = box ? box.about : "Match the top card by colour or number: a whole game in one short file.";
  const title = box ? `Start from ${box.name}` : "Start a new game";
  if (!(await agrees(title, "Start", make("p", about), make("label", "Name", name), make("p.faint", kept)))) return;
  location.hash = linkTo((await ask("games/start", { from: box?.game, name: name.value })).game);
}

const bring = telling(async (files) => {
  const isHidden = (file) => /(^|\/)\./.test(file.webkitRelativePath);
  const { game, left } = await ask("games/bring", { files: await contentsOf(files.filter((file) => !isHidden(file))) });
  if (left.length) say(`${counted(left.length, "file")} that a game cannot use, such as ${left[0]}, stayed behind.`);
  location.hash = linkTo(game);
});

async function remove({ game, name }) {
  const warning = "Its rules, tables and art will be gone from this browser for good. To keep them, open it and press Download first.";
  if (!(await agrees(`Remove ${name}?`, "Remove", make("p", warning)))) return;
  await removeFolder(game.split("/")[0]);
  await showGallery();
}

function ownTile(box) {
  const tile = make("a.tile", { href: linkTo(box.game) }, cover([...box.game].reduce((sum, char) => sum + char.codePointAt(0), 0)), words(box.name, box.game, box.about));
  const removal = isStatic && make("button.remove.quiet", { "aria-label": `Remove ${box.name}`, title: "Remove", click: telling(() => remove(box)) }, "×");
  return make("li", tile, removal);
}

const bundledTile = (box, look) => make("li", make("button.tile", { click: telling(() => start(box)) }, cover(look), words(box.name, playersOf(box), box.about)));

function sift(shelves, nothing, wanted) {
  for (const shelf of shelves) {
    const tiles = [...shelf.querySelectorAll("li")];
    for (const tile of tiles) tile.hidden = !`${shelf.firstChild.textContent} ${tile.textContent}`.toLowerCase().includes(wanted.trim().toLowerCase());
    shelf.hidden = tiles.every((tile) => tile.hidden);
  }
  nothing.hidden = shelves.some((shelf) => !shelf.hidden);
}

// With `copy`, the name of a bundled game, it goes on to offer a copy of that.
export async function showGallery(copy) {
  const { families, own } = await ask("games/gallery");
  const shelves = families.map(({ name, games }, look) => make("section", make("h3", name), make("ul.tiles", games.map((box) => bundledTile(box, look)))));
  const nothing = make("p.faint", { hidden: "hidden" }, "No bundled game has those words.");
  const search = make("input", { type: "search", placeholder: "Find a game", "aria-label": "Find a game", input: () => sift(shelves, nothing, search.value) });
  const ways = make(".ways",
    button("Start a new game", telling(() => start(null)), "primary"),
    make("button", { title: "A ruleset with its files, a zip of one, or a spreadsheet of cards", click: () => pickFiles(bring) }, "Open files or a spreadsheet"),
    button("Open a folder", () => pickFiles(bring, { isFolder: true })));
  fill(byId("gallery"),
    make("header", make("h1", "rulesrun ", make("span", "studio")),
      make("p", "Write a card game’s rules. Bots playtest them, and you can sit down and play at once."), ways),
    own.length > 0 && make("section", { "aria-label": "Your games" }, make("h2", "Your games"), make("ul.tiles", own.map(ownTile))),
    make(".heading", make("h2", "Or start from a copy"), search), shelves, nothing,
    isStatic && make("footer.faint", "Everything runs and stays in this browser. Download a game to keep it safe. ", "The licences of ",
      make("a", { href: "python/NOTICES.txt" }, "its Python"), " and of ", make("a", { href: "static/codemirror-licences.txt" }, "its editor"), "."));
  const wanted = families.flatMap(({ games }) => games).find(({ game }) => game === copy);
  if (wanted) telling(start)(wanted);
}

byId("gallery").addEventListener("dragover", (event) => event.preventDefault());
byId("gallery").addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length) bring([...event.dataTransfer.files]);
});
