// Clicks on the table, and lighting up what can be clicked.

import { explainWait, note } from "./answers.js";
import { byId } from "./dom.js";
import { listenForDrags } from "./dragging.js";
import { ignoreEchoes, unsettle } from "./echoes.js";
import { listenForKeys } from "./keys.js";
import { clickOf, copyOf, press } from "./pressing.js";
import { browse, listMoves, peek, uncover } from "./sheets.js";

let offered = null; // the moves that were last lit

export function light({ picking, hinted }) {
  const felt = byId("felt");
  felt.classList.toggle("asked", picking.moves.length > 0);
  felt.classList.toggle("begun", picking.begun);
  if (picking.moves.length && picking.moves !== offered) unsettle(felt);
  offered = picking.moves;
  for (const node of felt.querySelectorAll("[data-click], [data-zone]")) {
    const click = clickOf(node);
    const isChosen = picking.placeOf(click, copyOf(node)) >= 0 || node.dataset.zone === picking.from || click === picking.to;
    const isLanding = picking.landings.has(click) && !picking.lit.has(click) && !isChosen;
    const isLit = (picking.lit.has(click) && (!isChosen || node.dataset.count > 1)) || isLanding; // a stack has more
    node.classList.toggle("lit", isLit);
    node.classList.toggle("landing", isLanding);
    node.classList.toggle("chosen", isChosen);
    node.classList.toggle("hinted", hinted.includes(click));
    // Every card of one's own hand takes the focus, so that it can be read, or asked about.
    const isButton = isLit || isChosen || node.matches(".near .hand .card");
    node.role = isButton ? "button" : node.matches(".card") ? "img" : "group";
    node.ariaPressed = isChosen ? "true" : null;
    node.ariaDisabled = isButton && !isLit && !isChosen ? "true" : null;
    if (isButton) node.tabIndex = 0;
    else node.removeAttribute("tabindex");
  }
  if (picking.begun) uncover(felt.querySelectorAll(".lit"));
}

export function listen(table, act) {
  let isTouch = false;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  listenForDrags(table, act, (card) => press(table, act, card, true));
  ignoreEchoes((target) => isPlainDraw(table, target));

  byId("felt").addEventListener("click", ({ target }) => {
    const names = target.closest("[data-browse]")?.dataset.browse;
    const about = target.closest("[data-about]")?.dataset.about;
    if (!table.scene) return;
    if (names) browse(table, names.split(" "));
    else if (about) note(table.layout, about);
    else if (target.closest("[data-zone], .plate")) press(table, act, target, isTouch);
    else if (target.closest("button")) return;
    else if (table.picking.begun) act.cancel();
    else if (!table.picking.moves.length) explainWait(table);
  });
  for (const kind of ["pointerover", "focusin"]) {
    addEventListener(kind, ({ target }) => table.layout && !byId("peek").contains(target) && peek(table, target.closest?.("[data-face]")));
  }
  byId("peek").onclick = () => peek(table, null);

  const moves = () => (table.picking.moves.length ? listMoves(table, act.send) : explainWait(table));
  const pass = () => table.scene.asking === "offer" && table.picking.moves.length && act.send("pass");
  const comment = () => table.seat !== null && byId("comment").click();
  listenForKeys(table, act, { c: comment, h: act.hint, u: act.undo, m: moves, p: pass, escape: act.cancel });
  byId("hint").onclick = act.hint;
  byId("undo").onclick = act.undo;
  byId("show-moves").onclick = moves;
  byId("show-log").onclick = () => {
    byId("show-log").ariaExpanded = document.body.classList.toggle("log-open");
    byId("log").scrollTop = byId("log").scrollHeight;
  };
}

function isPlainDraw({ picking }, target) {
  const pile = target.closest(".pile:not(.empty)");
  return Boolean(pile && picking.with(clickOf(pile)).settled?.isTap);
}
