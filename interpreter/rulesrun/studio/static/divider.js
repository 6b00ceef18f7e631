// How the screen is shared between the desk and the panels. A narrow one shows one of them at a time.

import { byId, fill } from "./dom.js";

const [LEAST, MOST, STEP] = [15, 80, 5]; // per cent of the width, for the desk
let share = 46;

function setShare(wanted) {
  share = Math.max(LEAST, Math.min(MOST, wanted));
  byId("bench").style.setProperty("--share", `${share}%`);
  byId("divider").setAttribute("aria-valuenow", Math.round(share));
}

// "desk" or "side".
export function turnTo(half) {
  byId("bench").dataset.half = half;
  fill(byId("turn"), half === "desk" ? "Test and play ›" : "‹ Edit");
}

export function setUpDivider() {
  const divider = byId("divider");
  divider.onpointerdown = ({ pointerId }) => divider.setPointerCapture(pointerId);
  divider.onpointermove = ({ pointerId, clientX }) => divider.hasPointerCapture(pointerId) && setShare((100 * clientX) / innerWidth);
  divider.onkeydown = ({ key }) => setShare(share + ({ ArrowLeft: -STEP, ArrowRight: STEP }[key] ?? 0));
  byId("turn").onclick = () => turnTo(byId("bench").dataset.half === "desk" ? "side" : "desk");
  setShare(share);
}
