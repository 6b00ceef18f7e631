// The table: opponents around it, the shared zones in the middle, and the viewer at the bottom.

import { narrowest } from "./cards.js";
import { byId, fill, make } from "./dom.js";
import { fit } from "./fitting.js";
import { drawFigures, drawSeat } from "./seats.js";
import { worded } from "./sentences.js";
import { drawZone } from "./zones.js";

const TITLED_WIDTH = [60, 68]; // pixels: the least for any card with a title, and the most that a long name may ask for

export function drawFelt(table) {
  const { layout, scene } = table;
  const felt = byId("felt");
  const near = table.seat ?? 0;
  const others = Array.from({ length: layout.seats - 1 }, (_, at) => (near + at + 1) % layout.seats);
  const hasPiles = layout.zones.some((zone) => zone.perPlayer && zone.piles);
  const hasSides = others.length > 2 && !table.isNarrow && !hasPiles && !layout.zones.some((zone) => zone.titled);
  felt.dataset.seats = Math.min(layout.seats, 4);
  felt.classList.toggle("facing", layout.seats === 2 && layout.zones.every((zone) => zone.perPlayer));
  felt.classList.toggle("abreast", layout.seats === 2 && layout.zones.some((zone) => zone.perPlayer && zone.grid));
  felt.classList.toggle("roomy", others.length - 2 * hasSides === 1 || (others.length - 2 * hasSides === 2 && !hasPiles));
  felt.style.setProperty("--titled-size", `${Math.min(Math.max(TITLED_WIDTH[0], narrowest(layout)), TITLED_WIDTH[1]) / 5}px`);

  fit(felt, (brevity) => {
    const sized = { ...table, brevity };
    const seats = others.map((seat) => drawSeat(sized, seat, false));
    const sides = hasSides ? [make(".left", seats.shift()), make(".right", seats.pop())] : [];
    const shared = layout.zones.filter((zone) => !zone.perPlayer).map((zone) => drawZone(sized, zone, null));
    const centre = make("section.centre", { "aria-label": "The middle of the table" }, make(".zones", shared), drawFigures(table, null), said(table));
    felt.classList.toggle("tight", brevity > 0);
    felt.classList.toggle("squat", brevity > 2);
    fill(felt, make(".far", seats), make(".middle", sides[0], centre, sides[1]), drawSeat(sized, near, true));
    return [scene.deal, innerWidth, innerHeight, felt.querySelectorAll(".zone, .fan").length].join();
  });
}

// What the rules announced last, until a round of moves has followed it.
function said({ layout, scene }) {
  const lines = scene.events.filter(({ kind }) => kind === "move" || kind === "say");
  const last = lines.findLastIndex(({ kind }) => kind === "say");
  const from = lines.slice(0, last + 1).findLastIndex(({ kind }) => kind === "move") + 1;
  const run = lines.length - 1 - last < layout.seats ? lines.slice(from, last + 1).slice(-2 * layout.seats - 2) : [];
  return make("p.said", run.map((line) => [make("span", worded(layout, line.sentence)), " "]));
}
