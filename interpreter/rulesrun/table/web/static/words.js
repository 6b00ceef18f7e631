// The ruleset's names and the game's events, as players would say them.

import { make } from "./dom.js";

export const AS_TEXT = "\uFE0E"; // after a suit's sign, so that phones draw no emoji
const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
let names = [];

export const spaced = (name) => name.replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const title = (name) => capital(spaced(name));
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const faceOf = (layout, name) => (Object.hasOwn(layout.faces, name) ? layout.faces[name] : null);

// A seat's key, such as "P2", is how moves and zones spell it. Its name is what people read.
export const seatKey = (seat) => `P${seat + 1}`;
export const seatOf = (key) => Number(key.slice(1)) - 1;
export const seatName = (seat) => names[seat] || seatKey(seat);
export const playerName = (key) => seatName(seatOf(key));
export const seatHue = (seat) => [42, 200, 340, 140, 270, 20, 175, 300][seat % 8];
export function setNames(list) {
  names = list;
}

export function listed(things, last = "and") {
  return things.length < 2 ? things.join("") : `${things.slice(0, -1).join(", ")} ${last} ${things.at(-1)}`;
}

// The declaration of the zone that a pile's name, such as "P2.store[3]", belongs to.
export const zoneOf = (layout, name) => layout.zones.find((zone) => zone.name === name.replace(/^P\d+\.|\[.*\]$/g, ""));

export function zoneName(name, seat) {
  return spaced(name)
    .replace(/\[(\d+),(\d+)\]$/, ", row $1, column $2")
    .replace(/\[(.*)\]$/, " $1")
    .replace(/^(P\d+)\./, (_, owner) => (seatOf(owner) === seat ? "your " : `${playerName(owner)}’s `));
}

// A card's name as it is said aloud.
export function cardName(layout, name) {
  const face = faceOf(layout, name);
  if (!face) return "an unseen card";
  if (!face.index || !Object.hasOwn(SUITS, face.sign)) return name;
  return `${Object.hasOwn(RANKS, face.index) ? RANKS[face.index] : face.index} of ${SUITS[face.sign]}`;
}

// A value such as `H`, with the sign that the cards give it.
export function valueName(layout, word) {
  const face = Object.values(layout.faces).find((each) => each.suit === word);
  if (!face) return spaced(word);
  const name = { role: "img", "aria-label": SUITS[face.sign] ?? spaced(word) };
  return make(`span.chip.ink-${face.ink}`, name, face.sign + AS_TEXT, word.length > 1 && ` ${spaced(word)}`);
}

export function cardChip(layout, name) {
  const face = faceOf(layout, name);
  const spoken = { role: "img", "aria-label": cardName(layout, name) };
  if (!face) return make("span.chip.unseen", spoken, "?");
  const text = face.index ? face.index + (face.sign && face.sign + AS_TEXT) : name;
  return make(`span.chip.ink-${face.ink || "black"}`, spoken, { "data-face": name }, text);
}
