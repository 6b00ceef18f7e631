// What it means to press something on the table, to pick it up, and to put it down.

import { explain, explainWait } from "./answers.js";

export const clickOf = (node) => node.dataset.click ?? `zone ${node.dataset.zone}`;
export const copyOf = (node) => Number(node.dataset.copy ?? 0);
const adding = (picking, node) => picking.with(clickOf(node), copyOf(node));

// What a press on `target` may be meant for, the likeliest first.
function thingsAt(target) {
  const card = target.closest(".card[data-click]");
  const pile = target.closest("[data-zone]");
  const top = !card && pile?.matches(".as-pile, .as-heap, .as-column") && [...pile.querySelectorAll("[data-click]")].at(-1);
  return { card, pile, things: [card, pile, target.closest(".plate"), top].filter(Boolean) };
}

// The picking once it has taken one of the things as its next pick or its landing. Null if it can take none.
function continued(picking, { pile, things }) {
  // An empty pile of a row stands for any other, where the rules offer only the first.
  const twins = pile?.matches(".empty") ? pile.parentNode.querySelectorAll(":not(.grid) > .pile.empty") : [];
  for (const node of [...things, ...twins]) {
    if (picking.placeOf(clickOf(node), copyOf(node)) >= 0) continue;
    if (picking.lit.has(clickOf(node))) return adding(picking, node);
    if (picking.landings.has(clickOf(node))) return picking.landingOn(clickOf(node));
  }
  return null;
}

export function press(table, act, target, isTouch) {
  const { picking } = table;
  const at = thingsAt(target);
  if (!picking.moves.length) return explainWait(table);
  const chosen = at.things.find((node) => node.matches(".chosen"));
  const next = continued(picking, at);
  if (chosen && (chosen === at.card || !next)) return pressAgain(picking, act, chosen);

  // A finger may miss, and cannot hover to read a card, so its first touch only picks up. A plain draw is the exception.
  const begin = (begun) => (isTouch && !begun.settled?.isTap ? act.select(begun) : act.advance(begun));
  if (next) return picking.clicks.length || picking.from !== null ? act.advance(next) : begin(next);
  const opener = at.things.find((node) => picking.fresh().lit.has(clickOf(node)));
  const isBeside = at.pile?.querySelector(".chosen") || at.pile?.matches(".near .hand");
  const afresh = opener && adding(picking.fresh(), opener);
  // With a card in hand, a press elsewhere may have been an attempt to put it there, so it never makes a move.
  if (afresh && (isBeside || !picking.clicks.length)) return picking.begun ? act.select(afresh) : begin(afresh);
  explain(table, act, isBeside && !picking.isSet ? picking.fresh() : picking, at, afresh);
}

function pressAgain(picking, act, chosen) {
  if (picking.settled) return act.send(picking.settled.text);
  const hasMore = chosen.dataset.count > 1 && picking.lit.has(clickOf(chosen));
  if (hasMore) return act.advance(picking.with(clickOf(chosen), picking.clicks.length));
  act.select(picking.without(picking.placeOf(clickOf(chosen), copyOf(chosen))));
}

// The picking with `card` in hand. If no move starts that way it has no ways, and dropping the card says why.
export function lifted({ picking }, card) {
  const { pile } = thingsAt(card);
  if (card.matches(".chosen") || pile.matches(".chosen")) return picking;
  if (picking.lit.has(clickOf(card))) return adding(picking, card);
  const fresh = picking.fresh();
  const tries = [adding(fresh, card), fresh.takingFrom(pile.dataset.zone), adding(fresh, pile)];
  return tries.find((each) => each.ways.length) ?? tries[0];
}

export function drop(table, act, held, target) {
  // Anywhere on another's side of the table is as good as their name.
  const at = thingsAt(target);
  at.things.push(...(target.closest(".opponent")?.querySelectorAll(".plate") ?? []));
  const next = continued(held, at);
  if (next) return act.advance(next);
  // A card that has one place to go is played by putting it down in the middle.
  const [only, ...more] = held.landings;
  const isShared = only && !more.length && !only.includes(".");
  if (isShared && !at.pile && target.closest(".centre") && table.layout.seats > 1) return act.advance(held.landingOn(only));
  if (!held.ways.length) {
    act.cancel();
    explain(table, act, held, at);
  } else if (at.things.length) {
    explain(table, act, held, at);
  }
}
