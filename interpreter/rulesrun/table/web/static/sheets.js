// What opens over the table: a card to read, a zone to look through, and the list of moves.

import { drawCard, drawPeek, withIcons } from "./cards.js";
import { button, byId, fill, make } from "./dom.js";
import { spoken, worded } from "./sentences.js";
import { grouped } from "./slots.js";
import { capital, counted, faceOf, zoneName, zoneOf } from "./words.js";

const MOST_LISTED = 200;

byId("sheet-close").onclick = () => byId("sheet").close();
byId("sheet").addEventListener("click", ({ target }) => target === byId("sheet") && target.close());

// Shows the card that `node` stands for, beside it. With no node, it puts the last one away.
export function peek(table, node) {
  const panel = byId("peek");
  const pile = table.zones[node?.closest("[data-zone]")?.dataset.zone];
  const card = pile?.find(({ key }) => `card ${key}` === node.dataset.click);
  const parts = node && drawPeek(table.layout, node.dataset.face, card);
  panel.hidden = !parts;
  if (!parts) return;
  (node.closest("dialog") ?? document.body).append(panel);
  fill(panel, parts);
  const [box, own] = [node.getBoundingClientRect(), panel.getBoundingClientRect()];
  const within = (start, size, room) => `${Math.max(6, Math.min(room - size - 6, start))}px`;
  const [above, below] = [box.top - own.height - 22, box.bottom + 10];
  const fitsUpright = above > 6 || below + own.height < byId("felt").getBoundingClientRect().bottom;
  const beside = box.left > innerWidth - box.right ? box.left - own.width - 10 : box.right + 10;
  panel.style.left = within(fitsUpright ? box.x + (box.width - own.width) / 2 : beside, own.width, innerWidth);
  panel.style.top = within(above > 6 ? above : fitsUpright ? below : box.top - own.height / 2, own.height, innerHeight);
}

// Puts away the card that is held up, if it hides any of these.
export function uncover(nodes) {
  const own = byId("peek").getBoundingClientRect();
  const isUnder = (box) => box.left < own.right && box.right > own.left && box.top < own.bottom && box.bottom > own.top;
  if ([...nodes].some((node) => isUnder(node.getBoundingClientRect()))) byId("peek").hidden = true;
}

export function openSheet(heading, ...parts) {
  fill(byId("sheet-title"), heading);
  fill(byId("sheet-body"), parts);
  byId("sheet").showModal();
}

export function browse({ layout, zones, seat }, names) {
  const zone = zoneOf(layout, names[0]);
  const filled = names.filter((name) => zones[name].length);
  const piles = filled.map((name) => {
    const runs = grouped(zones[name].map((card, at, all) => {
      const start = all.findLastIndex((other, place) => place < at && (other.name !== "?" || other.couldBe));
      return card.name === "?" && !card.couldBe ? { ...card, key: `after ${start}` } : card;
    }));
    const cards = (zone.ordered ? runs.toReversed() : runs).map(([card, count]) => readable(layout, { ...card, isDie: zone.dice }, count));
    const order = zone.ordered && cards.length > 1 ? ", from the top" : "";
    const heading = make("h3", names.length > 1 && `${capital(zoneName(name, seat))}: `, counted(zones[name].length, "card"), order);
    return [heading, make(".spread", cards)];
  });
  const about = zone.about && make("p", withIcons(layout, zone.about));
  openSheet(capital(zoneName(names[0].replace(/\[.*\]$/, ""), seat)), about, piles.length ? piles : make("h3", "No cards"));
}

// A card with its text beside it, so that it can be read with no pointer to hover.
function readable(layout, card, count) {
  const lines = faceOf(layout, card.name)?.text ?? [];
  const node = drawCard(layout, card, count);
  return lines.length ? make(".entry", node, make("", lines.map((line) => make("p", line)))) : node;
}

export function listMoves(table, send) {
  const { layout, live: { moves } } = table;
  const typed = make("input", { "aria-label": "Find a move, or type one", autocapitalize: "off" });
  typed.autofocus = !table.isNarrow; // a phone's keyboard would cover the list
  const list = make(".moves");
  const choose = (text) => {
    byId("sheet").close();
    send(text);
  };
  const found = () => moves.filter((move) =>
    [move.text, spoken(layout, move.label)].some((text) => text.toLowerCase().includes(typed.value.trim().toLowerCase())));
  const filter = () => {
    const some = found();
    const buttons = some.slice(0, MOST_LISTED).map((move) => button(worded(layout, move.label), () => choose(move.text)));
    fill(list, buttons, some.length > MOST_LISTED && make("p", `and ${some.length - MOST_LISTED} more`));
  };
  typed.addEventListener("input", filter);
  typed.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !typed.value.trim()) return;
    event.preventDefault();
    choose(found().length === 1 ? found()[0].text : typed.value.trim());
  });
  filter();
  openSheet("Your moves", make("p", "Pick one, or type any move to play it or to hear why you cannot."), typed, list);
}
