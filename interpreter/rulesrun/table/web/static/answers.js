// What the page says when a click makes no move.

import { withIcons } from "./cards.js";
import { button, make } from "./dom.js";
import { toast } from "./panels.js";
import { kindOf, wordOf } from "./picking.js";
import { worded } from "./sentences.js";
import { capital, faceOf, listed, seatName, zoneName, zoneOf } from "./words.js";

export const note = (layout, text) => toast(withIcons(layout, text));

// Why the viewer has nothing to do.
export function waitingFor({ scene, seat, isSent, holding, moment }) {
  const names = scene.deciders.filter((each) => each !== seat).map(seatName);
  if (scene.over || moment !== null) return "The game is over.";
  if (holding) return holding;
  if (isSent || !names.length) return "One moment.";
  const lead = seat === null ? "You are watching. " : scene.out.includes(seat) ? "You are out. " : "";
  const isTurn = names.length === 1 && scene.deciders[0] === scene.active;
  return lead + (isTurn ? `It is ${names[0]}’s turn.` : `Waiting for ${listed(names)}.`);
}

export const explainWait = (table) => toast(waitingFor(table));

// Says why `picking` cannot go on with what was pressed. `instead` is a picking to start in its place.
// With nothing in hand, a press is as likely a look as an attempt, so the answer is not shown as a mistake.
export async function explain(table, act, picking, { card, pile, things }, instead = null) {
  const { layout, seat } = table;
  const isAttempt = picking.clicks.length > 0 || picking.from !== null;
  const zone = pile && zoneOf(layout, pile.dataset.zone);
  const face = faceOf(layout, card?.dataset.face);
  if (!isAttempt && face?.text.length && (!zone.picked || pile.closest(".opponent"))) {
    return toast(`${face.title} is in ${zoneName(pile.dataset.zone, seat).replace(/^(?!your |.*’s )/, "the ")}.`);
  }
  const elsewhere = [...picking.landings].find((click) => zoneOf(layout, wordOf(click)) === zone);
  if (elsewhere) return toast(`That goes on ${zoneName(wordOf(elsewhere), seat)}.`, "bad");

  const answer = await act.why(...question(picking, zone, things));
  if (!answer) return;
  if (instead) act.select(instead);
  refusal(table, answer, isAttempt ? "bad" : "");
}

// The clicks, and the action if it is known, of the move that was meant.
function question({ clicks, action, from }, zone, things) {
  if (from !== null) clicks = [`zone ${from}`];
  const isCarrying = clicks.length > 0 && clicks.every((click) => kindOf(click) === kindOf(clicks[0]));
  const isBeside = things[0]?.closest("[data-zone]")?.querySelector(".chosen");
  if (isCarrying && !isBeside && zone?.receives.length) return [clicks, zone.receives.length === 1 ? zone.receives[0] : action];
  const pressed = things.slice(0, 1).map(({ dataset }) => dataset.click ?? `zone ${dataset.zone}`);
  return [[...clicks, ...pressed], action];
}

// `answer` is the server's: a `sentence` and the `rule` behind it, or for anything but the rules, an `error`.
export function refusal({ layout }, { sentence, rule, error }, shape = "bad") {
  const words = () => (sentence ? worded(layout, sentence) : capital(error));
  const unfold = () => toast([words(), make("p.rule", `Line ${rule.line} of ${rule.file}: `, make("code", rule.code))], shape);
  toast([words(), rule && [" ", button("rule", unfold, "link")]], shape);
}
