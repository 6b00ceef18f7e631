// The clock in the dock: what everyone is waiting for and for how long, and the buttons that stop or hurry it.

import { button, byId, fill, make } from "./dom.js";
import { capital, listed, seatName } from "./words.js";

const GLIMPSE = 2; // seconds; a picture held for less, such as a trick, needs no clock
const label = make("span.reason", { role: "status" });
const count = make("span.seconds", { role: "timer", "aria-label": "Seconds left" });
const bar = make(".bar", { "aria-hidden": "true" });
// The buttons are made once, so that a press is not lost when another player's move redraws the page.
const buttons = {};
let [endsAt, seconds] = [0, 0];

export function setUpTiming(table, act) {
  buttons.wait = button("Wait!", act.wait, "wait");
  buttons.wait.title = "Stop the others while you think (W)";
  buttons.go = button("", act.goOn, "go");
  buttons.passing = button("", () => act.passing(!table.live.passing), "quiet");
  for (const node of Object.values(buttons)) node.hidden = true;
  fill(byId("timing"), bar, label, count, buttons.wait, buttons.go, buttons.passing);
  byId("timing").hidden = true;
  setInterval(drawCount, 200);
  addEventListener("keydown", ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
    if (repeat || ctrlKey || metaKey || altKey || target.matches("input, select") || byId("sheet").open) return;
    const node = { w: buttons.wait, g: buttons.go }[key.toLowerCase()];
    if (node?.hidden === false) node.click();
  });
}

export function noteClock({ clock, left }) {
  [endsAt, seconds] = [performance.now() + 1000 * left, clock?.seconds ?? 0];
}

// What the dock says to a viewer who can only wait for the clock, or "".
export function holdingOf({ live: { clock, pause, moves, seat }, isSent }) {
  if (!clock) return "";
  if (clock.kind === "wait" && isSent) return "Your move will be made when play goes on.";
  if (moves.length) return "";
  if (clock.kind === "window") return clock.seats.includes(seat) ? "You have no response." : "Waiting for responses.";
  return pause || (clock.kind === "hold" ? "Play goes on in a moment." : "Play has stopped.");
}

export function drawTiming({ live: { clock, mayWait, mayGo, passing, seat, asking, over } }) {
  const isGlimpse = clock?.kind === "hold" && clock.seconds < GLIMPSE;
  const names = listed((clock?.seats ?? []).map((each) => (each === seat ? "you" : seatName(each))));
  const words = { window: `${capital(names)} may respond`, wait: `${capital(names)} said “Wait!”` }[clock?.kind] ?? "";
  if (label.textContent !== words) label.textContent = words;
  const isResponding = clock?.kind === "window" && clock.seats.includes(seat);
  buttons.wait.hidden = !mayWait || isGlimpse;
  buttons.go.hidden = !mayGo || isGlimpse || (isResponding && asking === "offer"); // that seat has the move `pass`
  buttons.go.textContent = { hold: "Continue", wait: "Go on" }[clock?.kind] ?? "Pass";
  buttons.passing.hidden = over || !(passing || (isResponding && mayGo));
  buttons.passing.textContent = passing ? "Stop passing" : "Pass until my turn";
  label.hidden = !words;
  bar.hidden = count.hidden = !clock?.seconds || isGlimpse;
  byId("timing").hidden = [...byId("timing").children].every((node) => node.hidden);
  drawCount();
}

function drawCount() {
  if (bar.hidden || !seconds) return;
  const left = Math.max(0, (endsAt - performance.now()) / 1000);
  count.textContent = Math.ceil(left);
  bar.style.scale = `${Math.min(1, left / seconds)} 1`;
}
