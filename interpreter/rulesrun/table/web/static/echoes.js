// A second tap must not land on something that appeared under the finger after the first.

import { toast } from "./panels.js";

const SETTLE_MS = 500;
const SAME_SPOT = 40; // pixels
const timers = new Map();

// Call when `area` has just come to offer something new. It has the class `settling` for a moment.
export function unsettle(area) {
  clearTimeout(timers.get(area));
  area.classList.add("settling");
  timers.set(area, setTimeout(() => area.classList.remove("settling"), SETTLE_MS));
}

// `isRepeat` says of an element that tapping it again and again is the way to play, as with a stock.
export function ignoreEchoes(isRepeat) {
  let last = null;
  addEventListener("click", (event) => {
    const { clientX: x, clientY: y, target, detail } = event;
    if (detail === 0) return; // from a key, or from a screen reader
    const isNear = last !== null && Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
    last = { x, y };
    if (!isNear || !target.closest(".settling") || !target.closest("button, .lit") || isRepeat(target)) return;
    event.stopImmediatePropagation();
    toast("That has only just appeared. Tap it again if you mean it.");
  }, { capture: true });
}
