// Drawing a zone in the style that the layout gives it.

import { make } from "./dom.js";
import { drawSlots, grouped, isTitled } from "./slots.js";
import { capital, cardName, counted, faceOf, seatKey, spaced, zoneName } from "./words.js";

const HEAP = 3;
const WHOLE_GRID = 20; // places
const WHOLE_ROW = 10; // piles
const LONGEST_FAN = { phone: 16, laptop: 32 };
const [INDEX_WIDTH, BROAD_INDEX_WIDTH] = [1.4, 2.2]; // ems
const SHORT_ROW = 9; // cards

export function pileNames(zone, seat) {
  const name = zone.perPlayer ? `${seatKey(seat)}.${zone.name}` : zone.name;
  return zone.piles === null ? [name] : zone.labels.map((label) => `${name}[${label}]`);
}

// Whether the zone's cards are drawn as tags. What the viewer may have to choose among keeps its numbers.
function isBrief({ brevity, seat: viewer }, zone, seat) {
  const isOthers = seat !== null && seat !== (viewer ?? 0);
  return isOthers ? brevity >= 1 : brevity >= 2 && !zone.picked && !zone.grid;
}

// `table` has the layout, the zones, and `wanted`: every click that some legal move takes.
export function drawZone(table, zone, seat) {
  const names = pileNames(zone, seat);
  const total = names.reduce((sum, name) => sum + table.zones[name].length, 0);
  const isTarget = names.some((name) => table.wanted.has(`zone ${name}`));
  const isFixture = zone.piles !== null || zone.picked || !zone.perPlayer || zone.seenBy === "nobody";
  const brief = isBrief(table, zone, seat);
  if (!total && !isTarget && !(zone.room && isFixture && (!brief || zone.piles !== null))) return null;
  const browsing = { title: zone.about, "data-browse": names.join(" ") };
  const spoken = { "aria-label": `Look through ${zoneName(names[0].replace(/\[.*\]$/, ""), table.seat)}` };
  const isAside = !zone.perPlayer && zone.seenBy === "everyone" && zone.piles === null && !zone.groupBy && !zone.consulted && !zone.picked;
  const piles = (zone.grid ? drawGrid : drawRow)(table, zone, names, brief);
  if (!piles.children.length) return null;
  // The number of cards goes beside the name, where a card's own corner has something printed on it.
  const size = zone.piles === null && piles.querySelector(":is(.wide, .brief) + .size");
  const label = make("button.label", browsing, spoken, spaced(zone.name), size);
  return make(`.zone.zone-${zone.style}.${isAside ? "aside" : ""}`, piles, label);
}

const isUsed = (table, name) => table.zones[name].length > 0 || table.wanted.has(`zone ${name}`);

// Of a long row, only the piles that hold a card or could take one are drawn.
function drawRow(table, zone, names, brief) {
  const isLong = names.length > WHOLE_ROW;
  return make(`.piles.${isLong ? "long" : ""}`, names.map((name, at) => {
    if (isLong && !isUsed(table, name)) return null;
    const pile = drawPile(table, zone, name, brief);
    return zone.named ? named(table, pile, zone.labels[at]) : pile;
  }));
}

// A pile for one value of an attribute, in that value's colour if it is a suit.
function named({ layout }, pile, word) {
  const ink = Object.values(layout.faces).find((face) => face.suit === word)?.ink;
  return make(`.named.${ink ? `ink-${ink}` : ""}`, pile, make("small", spaced(word)));
}

// Of a large grid, only the rows and columns that hold a card or could take one are drawn.
function drawGrid(table, zone, names, brief) {
  const across = zone.grid[1];
  const squares = names.map((name, at) => ({ name, row: Math.floor(at / across), column: at % across }));
  const used = squares.length > WHOLE_GRID ? squares.filter(({ name }) => isUsed(table, name)) : squares;
  const isWithin = (square, way) => used.some((each) => each[way] <= square[way]) && used.some((each) => each[way] >= square[way]);
  const shown = squares.filter((square) => isWithin(square, "row") && isWithin(square, "column"));
  const columns = new Set(shown.map(({ column }) => column)).size;
  return make(".piles.grid", { "--columns": `${Math.max(columns, 1)}` }, shown.map(({ name }) => drawPile(table, zone, name, brief)));
}

// The zone's own style, unless that would hide a card that can be picked, or take more room than it is worth.
function styleOf(table, zone, cards, brief) {
  const isDug = cards.slice(0, -1).some((card) => table.wanted.has(`card ${card.key}`) && card.key !== cards.at(-1).key);
  const isStacked = zone.style === "pile" || zone.style === "heap";
  if (isDug) return !isStacked ? zone.style : zone.piles === null || !zone.ordered ? "row" : "column";
  if (isStacked && zone.piles === null && zone.room <= SHORT_ROW && cards.some((card) => card.up)) return "row";
  // Cards with text that gather in the middle, and that nobody picks, are discards.
  const isSpent = !zone.perPlayer && !zone.picked && cards.some((card) => faceOf(table.layout, card.name)?.text.length);
  const isHeaped = zone.style === "heap" || (zone.style === "row" && zone.ordered && cards.length > (isSpent ? 1 : Math.max(zone.room + 2, 10)));
  if (isHeaped) return cards.slice(-HEAP).some((card) => isTitled(table.layout, card)) ? "pile" : "heap";
  // In brief, another's column is its top card: at once if the rest are face down, and otherwise as a last resort.
  return brief && zone.style === "column" && zone.perPlayer && (zone.seenBy !== "everyone" || table.brevity > 1) ? "pile" : zone.style;
}

function drawPile(table, zone, name, brief) {
  const { layout } = table;
  const cards = table.zones[name];
  if (zone.groupBy) return drawGroups(table, zone, name, brief);
  const style = styleOf(table, zone, cards, brief);
  const isGrouped = !zone.ordered && !zone.dice && (style === "market" || style === "row");
  const shown = style === "pile" ? cards.slice(-1) : style === "heap" ? cards.slice(-HEAP) : cards;
  const groups = isGrouped ? grouped(shown) : shown.map((card) => [card, 1]);
  const hasText = Object.values(layout.faces).some((face) => face.text.length);
  const depth = style === "pile" ? Math.min(4, Math.ceil((cards.length - 1) / 6)) : 0;
  const room = style === "row" && zone.ordered && !zone.perPlayer && !hasText ? Math.min(zone.room, 5) : 1;
  const top = faceOf(layout, cards.at(-1)?.name);
  const isCounted = shown.length < cards.length ? zone.piles === null || !zone.countsUp || !top : style === "pile" && cards.length && !top && !zone.grid;
  const isVeiled = (card) => card.name !== "?" && !card.up && zone.seenBy !== "everyone" && !zone.dice
    && !(zone.topSeenBy === "everyone" && card === cards.at(-1));
  // In a column of plain cards, one with a title is wider, and would stick out from under the next.
  const slots = drawSlots(table, zone, groups, (at) => brief || (style === "column" && !zone.titled && at < groups.length - 1));
  slots.forEach((node, at) => node.classList.toggle("veiled", isVeiled(groups[at][0])));
  const flags = [`as-${style}`, !cards.length && "empty", zone.dice && "dice", zone.titled && zone.seenBy !== "nobody" && (brief ? "tags" : "titles")];
  return make(
    `.pile.${flags.filter(Boolean).join(".")}`,
    described(table, zone, name),
    { "--depth": `${Math.max(0, depth)}`, "--room": `${Math.max(room, 1)}`, "--cards": `${groups.length}` },
    slots,
    isCounted ? make(".size", { "aria-hidden": "true" }, cards.length) : null,
  );
}

// A zone with `group_by`: a column for each value. One that counts up from 1 shows only its highest card.
function drawGroups(table, zone, name, brief) {
  const valuesOf = (card) => faceOf(table.layout, card.name)?.values ?? {};
  const { attribute, values } = zone.groupBy;
  const columns = Map.groupBy(table.zones[name], (card) => (values.includes(valuesOf(card)[attribute]) ? valuesOf(card)[attribute] : ""));
  const keepsPlaces = !zone.perPlayer && !brief && zone.countsUp && values.length <= WHOLE_ROW;
  const groups = [...values, ""].filter((word) => columns.has(word) || (keepsPlaces && word)).map((word) => {
    const cards = columns.get(word) ?? [];
    const isRun = zone.countsUp && cards.length > 0 && Object.values(valuesOf(cards.at(-1))).includes(`${cards.length}`);
    const isTopOnly = isRun && !cards.some((card) => table.wanted.has(`card ${card.key}`));
    const slots = drawSlots(table, zone, grouped(isTopOnly ? cards.slice(-1) : cards), () => brief);
    return named(table, make(`.pile.as-column.${cards.length ? "" : "empty"}.${zone.titled && brief ? "tags" : ""}`, slots), word);
  });
  return make(`.pile.as-groups.${groups.length ? "" : "empty"}`, described(table, zone, name), groups);
}

// A lit pile is one button to a screen reader, so its name says what is on it.
function described({ layout, zones, seat }, zone, name) {
  const cards = zones[name];
  const top = zone.ordered && zone.style !== "hand" && faceOf(layout, cards.at(-1)?.name) && `${cardName(layout, cards.at(-1).name)} on top`;
  const contents = [cards.length ? counted(cards.length, zone.dice ? "piece" : "card") : "empty", top].filter(Boolean);
  return { "data-zone": name, role: "group", "aria-label": `${capital(zoneName(name, seat))}: ${contents.join(", ")}` };
}

function sorted({ layout, bySuit }, zone, cards) {
  const order = (card) => {
    const face = faceOf(layout, card.name);
    if (zone.groupBy) return face ? zone.groupBy.values.indexOf(face.values[zone.groupBy.attribute]) : Infinity;
    return face ? "♣♦♠♥".indexOf(face.sign || "♣") : 9;
  };
  return !zone.ordered && (zone.groupBy || bySuit) ? cards.toSorted((one, other) => order(one) - order(other)) : cards;
}

export function drawHand(table, zone, seat, isMine) {
  const [name] = pileNames(zone, seat);
  const cards = sorted(table, zone, table.zones[name]);
  if (!cards.length && !zone.room) return null;
  const brief = !isMine && isBrief(table, zone, seat);
  // Backs that are all alike, and that nobody is asked to pick, need only their number.
  const isCounted = brief && cards.every((card) => card.name === "?" && !table.wanted.has(`card ${card.key}`));
  const isSpread = zone.dice || zone.seenBy === "others" || (zone.titled && cards.some((card) => card.name !== "?"));
  const isStacked = zone.titled && isSpread && !zone.ordered && (cards.length > 5 || !isMine);
  const groups = isStacked ? grouped(cards) : (isCounted ? cards.slice(-1) : cards).map((card) => [card, 1]);
  const slots = drawSlots(table, zone, groups, () => brief);
  const rows = inRows(slots, isMine ? LONGEST_FAN[table.isNarrow ? "phone" : "laptop"] : Infinity);
  return make(
    `.hand.${cards.length ? "" : "empty"}.${zone.dice ? "dice" : ""}`,
    described(table, zone, name),
    { "--across": isSpread ? 5.4 * slots.length : Math.max(...rows.map(widthOf), 1) },
    isSpread ? make(".laid", slots) : rows.map(drawFan),
    !isMine && cards.length > 0 && make("button.size", { "data-browse": name, "aria-label": `Look through ${zoneName(name, table.seat)}` }, cards.length),
  );
}

// The ems that a card takes in a fan: enough to show its index, or all of it if it has a title.
const stepOf = (slot) => (slot.matches(".wide") ? 5 : slot.matches(".broad") ? BROAD_INDEX_WIDTH : INDEX_WIDTH);
const widthOf = (row) => row.reduce((sum, slot) => sum + stepOf(slot), 0) + 5 - stepOf(row.at(-1));

// The slots in as few rows of about equal length as hold them, each of at most `longest` plain cards.
function inRows(slots, longest) {
  const total = slots.reduce((sum, slot) => sum + stepOf(slot), 0);
  const each = total / Math.max(1, Math.ceil(total / (longest * INDEX_WIDTH) - 0.01));
  let end = 0;
  return [...Map.groupBy(slots, (slot) => Math.floor(((end += stepOf(slot)) - stepOf(slot) / 2) / each)).values()];
}

function drawFan(row) {
  row.forEach((slot, at) => {
    const turn = row.length > 1 ? at / (row.length - 1) - 0.5 : 0;
    slot.style.setProperty("--turn", turn);
    slot.style.setProperty("--drop", turn * turn);
  });
  return make(".fan", { "--cards": row.length }, row);
}
