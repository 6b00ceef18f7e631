// One card's place in a zone.

import { clues, drawCard } from "./cards.js";
import { make } from "./dom.js";
import { AS_TEXT, cardName, faceOf, seatHue, seatOf, spaced } from "./words.js";

export const isTitled = (layout, card) => {
  const face = faceOf(layout, card.name);
  return face !== null && !face.index && !face.die;
};

// Pairs of a card and how many there are of it.
export function grouped(cards) {
  const groups = new Map();
  for (const card of cards) groups.set(card.key ?? card, [card, (groups.get(card.key)?.[1] ?? 0) + 1]);
  return [...groups.values()];
}

// A slot for each pair of a card and a count. A card that has a title is only a tag where `isBrief(place)` holds.
export function drawSlots({ layout }, zone, groups, isBrief) {
  return groups.map(([card, count], at) => {
    // What an unseen card is not matters only in a hand whose cards keep their places.
    const shown = { ...card, isDie: zone.dice, isBrief: !(zone.style === "hand" && zone.ordered) };
    const isTag = isBrief(at) && isTitled(layout, card);
    const node = isTag ? drawTag(layout, card, count) : drawCard(layout, shown, count);
    if (card.key) {
      const copy = groups.slice(0, at).filter(([other]) => other.key === card.key).length;
      Object.assign(node.dataset, { click: `card ${card.key}`, copy, count });
    }
    const told = card.told ? clues(layout, { couldBe: card.told }) : [];
    const known = told.length > 0 && `told ${told.map((clue) => clue.label).join(" and ")}`;
    const place = zone.style === "hand" && zone.ordered && `card ${at + 1}`;
    node.ariaLabel = [node.ariaLabel.replace(card.name, cardName(layout, card.name)), known, place].filter(Boolean).join(", ");
    node.ariaDescription = faceOf(layout, card.name)?.text.join(" ") || null;
    const holder = card.marks?.find(([, word]) => /^P\d+$/.test(word));
    const flags = [
      card.name === "?" && (node.querySelector(".clues") ? "clued" : "hidden"),
      isTag ? "brief" : isTitled(layout, card) && "wide",
      faceOf(layout, card.name)?.index.length > 2 && "broad",
      node.matches(".die") && "square",
      holder && "held",
    ];
    const hue = holder && { "--holder": seatHue(seatOf(holder[1])) };
    return make(`.slot.${flags.filter(Boolean).join(".")}`, hue, node, told.length > 0 && drawTold(layout, told));
  });
}

// A card as its name and whatever has changed on it. Its printed numbers and text are a tap away.
function drawTag(layout, card, count) {
  const face = faceOf(layout, card.name);
  const changes = [...(card.figures ?? []), ...(card.marks ?? [])];
  const notes = changes.map(([name, word]) => (["", "true"].includes(word) ? spaced(name) : `${spaced(name)} ${word}`));
  const label = [card.name, ...notes, count > 1 && `${count} of them`].filter(Boolean).join(", ");
  return make(
    `.card.tag.ink-${face.ink || "black"}`,
    { "data-face": card.name, role: "img", "aria-label": label },
    make("b", face.title, count > 1 && ` ×${count}`),
    notes.map((text) => make("span", text)),
  );
}

// What the holder of a card, who cannot see it, has been told of it. Values that are ruled out are struck through.
function drawTold(layout, rows) {
  const sign = (word) => {
    const face = Object.values(layout.faces).find((each) => each.suit === word);
    return face ? make(`span.ink-${face.ink}`, face.sign + AS_TEXT) : make("span", spaced(word));
  };
  return make(".told", rows.map(({ words, denied, label }) =>
    make(`.${denied ? "denied" : ""}`, { title: `Told: ${label}` }, words.map(sign))));
}
