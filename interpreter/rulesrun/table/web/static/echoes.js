// A tap must not land on something that has just appeared under the finger: after a first tap there, or in the place of
// a button that the clock has taken away.

import { toast } from "./panels.js";

const SETTLE_MS = 500;
const SAME_SPOT = 40; // pixels
const timers = new Map();
const vacated = new Set(); // the boxes of buttons that have only just gone

// Call when `area` has just come to offer something new. It has the class `settling` for a moment.
export function unsettle(area) {
  clearTimeout(timers.get(area));
  area.classList.add("settling");
  timers.set(area, setTimeout(() => area.classList.remove("settling"), SETTLE_MS));
}

// Call before a redraw that may take these buttons away.
export function noteButtons(nodes) {
  for (const box of nodes.filter((node) => node.checkVisibility()).map((node) => node.getBoundingClientRect())) {
    vacated.add(box);
    setTimeout(() => vacated.delete(box), SETTLE_MS);
  }
}

// `isRepeat` says of an element that tapping it again and again is the way to play, as with a stock.
export function ignoreEchoes(isRepeat) {
  let last = null;
  addEventListener("click", (event) => {
    const { clientX: x, clientY: y, target, detail } = event;
    if (detail === 0) return; // from a key, or from a screen reader
    const isNear = last !== null && Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
    const isVacated = [...vacated].some((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
    last = { x, y };
    const isNew = target.closest(".settling") && target.closest("#choices button, #device button, #felt button, .lit");
    if (!(isNear || isVacated) || !isNew || isRepeat(target)) return;
    event.stopImmediatePropagation();
    toast("That has only just appeared. Tap it again if you mean it.");
  }, { capture: true });
}
