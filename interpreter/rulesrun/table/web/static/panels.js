// What is around the table: the header and passing messages.

import { byId, fill } from "./dom.js";
import { spaced } from "./words.js";

let toastTimer = 0;

export function drawHeader({ layout, scene, picking, seat }) {
  const isAsked = picking.moves.length > 0;
  const isAwaited = isAsked && scene.decision?.window !== "anytime";
  document.title = `${isAwaited ? "● Your move · " : ""}${layout.name}`;
  fill(byId("title"), layout.name);
  fill(byId("about"), layout.about);
  fill(byId("phase"), scene.over ? "game over" : spaced(scene.phase));
  for (const id of ["hint", "undo", "show-moves"]) byId(id).hidden = seat === null;
  byId("hint").disabled = byId("show-moves").disabled = !isAsked;
  byId("undo").setAttribute("aria-disabled", !scene.undo); // a click still says why not
}

// A hint stays until something takes its place.
export function toast(parts, shape = "") {
  const node = byId("toast");
  clearTimeout(toastTimer);
  node.hidden = !parts;
  node.className = shape;
  fill(node, parts);
  if (shape !== "hint") toastTimer = setTimeout(() => (node.hidden = true), 4000 + 50 * node.textContent.length);
}
