// One player's side of the table: who they are, their figures, their last move and their cards.

import { button, make } from "./dom.js";
import { worded } from "./sentences.js";
import { capital, cardChip, faceOf, playerName, seatHue, seatKey, seatName, spaced, valueName } from "./words.js";
import { drawHand, drawZone } from "./zones.js";

export function drawSeat(table, seat, isNear) {
  const { layout, scene } = table;
  const own = layout.zones.filter((zone) => zone.perPlayer);
  const hand = own.find((zone) => zone.style === "hand");
  const zones = own.filter((zone) => zone !== hand).map((zone) => drawZone(table, zone, seat));
  const flags = [
    isNear ? "near" : "opponent",
    scene.deciders.includes(seat) && "deciding",
    (scene.out.includes(seat) || scene.benched.includes(seat)) && "out",
    scene.winners.includes(seat) && "winner",
  ];
  return make(
    `section.seat.${flags.filter(Boolean).join(".")}`,
    { "--seat": seatHue(seat), "aria-label": seat === table.seat ? "Your side" : `${seatName(seat)}’s side` },
    make(".who", plate(table, seat), drawFigures(table, seat), isNear ? sorter(table, hand) : lastMove(table, seat)),
    make(".holdings", hand && drawHand(table, hand, seat, isNear), zones.some(Boolean) && make(".zones", zones)),
  );
}

function plate({ layout, scene, seat: viewer }, seat) {
  const sitter = scene.seats[seat];
  const isTeamed = layout.teams > 1 && layout.teams < layout.seats;
  const isPartner = isTeamed && viewer !== null && seat !== viewer && (seat - viewer) % layout.teams === 0;
  const isNamed = seatName(seat) !== seatKey(seat);
  const notes = [
    isNamed && seat === viewer && "you",
    isNamed && sitter !== "human" && "bot",
    isPartner ? "partner" : isTeamed && viewer === null && `team ${(seat % layout.teams) + 1}`,
    scene.absent.includes(seat) ? "not here yet" : scene.gone[seat] && "gone",
    scene.out.includes(seat) && "out",
    scene.winners.includes(seat) && "winner",
  ].filter(Boolean);
  const name = isNamed ? seatName(seat) : seat === viewer ? "You" : sitter === "human" ? "Player" : "Bot";
  return make(
    ".plate",
    { "data-click": `player ${seatKey(seat)}`, title: sitter === "human" ? "" : `${sitter} bot` },
    make("span.avatar", seatKey(seat)),
    make("span.sitter", name, notes.length > 0 && make("small", notes.join(", "))),
  );
}

function sorter(table, hand) {
  const signs = new Set(Object.values(table.layout.faces).map((face) => face.sign));
  if (!hand || hand.ordered || hand.groupBy || hand.room < 5 || !signs.has("♠")) return null;
  return button(table.bySuit ? "Sort by rank" : "Sort by suit", table.resort, "sorter");
}

// The figures of a seat, or with null, of the whole table.
export function drawFigures({ layout, scene }, seat) {
  const valueOf = (word) => {
    if (/^P\d+$/.test(word)) return playerName(word);
    return faceOf(layout, word) && !/^\d+$/.test(word) ? cardChip(layout, word) : valueName(layout, word);
  };
  const shown = scene.figures.filter((figure) => figure.seat === seat).map(({ name, word, about }) => {
    const told = about && { title: about, "data-about": `${capital(spaced(name))}: ${about}` };
    return make(`span.figure.${word ? "" : "flag"}`, told, spaced(name), word && [" ", make("b", valueOf(word))]);
  });
  return shown.length > 0 && make(".figures", shown);
}

// The seat's latest move of this deal, if it was in the last two rounds.
function lastMove({ layout, scene }, seat) {
  const first = scene.logged - scene.events.length;
  const moves = scene.events.filter(({ kind, sentence }, at) => kind === "move" && sentence.length && first + at >= scene.fresh);
  const recent = moves.slice(-2 * layout.seats);
  const line = recent.findLast((move) => move.seat === seat);
  // The plate has already said who.
  const [who, next, ...rest] = line?.sentence ?? [];
  const deed = who?.kind === "player" && typeof next === "string" ? [next.trimStart(), ...rest] : line?.sentence;
  return make(".bubble-room", line && make(`.bubble.${line === recent.at(-1) ? "latest" : ""}`, worded(layout, deed)));
}
