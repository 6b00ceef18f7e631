// What is around the table: the header, notices and passing messages.

import { button, byId, fill, make } from "./dom.js";
import { listed, seatName, spaced } from "./words.js";

let toastTimer = 0;
let noticed = "";

export function drawHeader({ layout, scene, picking, seat }) {
  const isAsked = picking.moves.length > 0;
  document.title = `${isAsked ? "● Your move · " : ""}${layout.name}`;
  fill(byId("title"), layout.name);
  fill(byId("about"), layout.about);
  fill(byId("phase"), scene.over ? "game over" : spaced(scene.phase));
  for (const id of ["hint", "undo", "show-moves"]) byId(id).hidden = seat === null;
  byId("hint").disabled = byId("show-moves").disabled = !isAsked;
  byId("undo").setAttribute("aria-disabled", !scene.undo); // a click still says why not
}

export function drawNotices({ live, trouble }, act) {
  const { absent = [], host, revision, fault, over } = live ?? {};
  const now = JSON.stringify([trouble, absent, revision, fault, over]);
  if (now === noticed) return;
  noticed = now;
  const missing = `${listed(absent.map(seatName))} ${absent.length > 1 ? "have" : "has"} not joined yet.`;
  fill(
    byId("notices"),
    trouble && make(".notice.bad", trouble),
    fault && make(".notice.bad", fault, host && button("Deal again", act.restart)),
    host && !over && absent.length > 0 && make(".notice", missing, button("Let bots play", act.fillSeats)),
    revision?.errors && make(".notice.bad", "The rules have changed, and have errors. This game goes on by the old ones.",
      make("pre", revision.errors)),
    revision?.errors === "" && make(".notice", "The rules have changed.", button("Restart on the new rules", act.restart)),
  );
}

export function toast(parts, shape = "") {
  const node = byId("toast");
  clearTimeout(toastTimer);
  node.hidden = !parts;
  node.className = shape;
  fill(node, parts);
  toastTimer = setTimeout(() => (node.hidden = true), 4000 + 50 * node.textContent.length);
}
