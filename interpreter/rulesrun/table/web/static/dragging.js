// Carrying cards with a mouse, a finger or a pen.

import { byId, make } from "./dom.js";
import { drop, lifted } from "./pressing.js";
import { peek } from "./sheets.js";

const SLACK = 10; // pixels that a tap may slide

// `tap` is called with a card that was put straight back, since that was a tap with an unsteady hand.
export function listenForDrags(table, act, tap) {
  let drag = null;
  let wasDragged = false;

  byId("felt").addEventListener("pointerdown", (event) => {
    const card = event.target.closest(".card[data-click]");
    if (!card || !event.isPrimary || event.button !== 0 || !table.picking.moves.length) return;
    drag = { card, x: event.clientX, y: event.clientY, before: table.picking, held: null, ghost: null };
  });

  addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    if (drag.before.moves !== table.picking.moves) return end();
    const [across, down] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost && Math.hypot(across, down) < SLACK) return;
    if (!drag.ghost && !drag.card.isConnected) return end();
    if (!drag.ghost) {
      drag.held = lifted(table, drag.card);
      drag.home = drag.card.getBoundingClientRect();
      drag.ghost = document.body.appendChild(ghostOf(drag.card));
      act.select(drag.held.ways.length ? drag.held : drag.held.fresh());
    }
    peek(table, null);
    drag.ghost.style.translate = `${across}px ${down}px`;
  });

  addEventListener("pointerup", (event) => {
    if (!drag || !event.isPrimary) return;
    const { card, ghost, held, home, before } = drag;
    end();
    if (!ghost || before.moves !== table.picking.moves) return;
    wasDragged = true;
    const { clientX: x, clientY: y } = event;
    const target = document.elementFromPoint(x, y);
    if (x >= home.left && x <= home.right && y >= home.top && y <= home.bottom && card.contains(target)) {
      act.select(before);
      tap(card);
    } else if (!target?.closest("#felt") || card.closest("[data-zone]").contains(target)) {
      act.select(before);
    } else {
      drop(table, act, held, target);
    }
  });
  addEventListener("pointercancel", end);

  // A mouse sends a click after a drag too.
  addEventListener("pointerdown", () => (wasDragged = false), { capture: true });
  addEventListener("click", (event) => wasDragged && event.detail > 0 && event.stopImmediatePropagation(), { capture: true });

  function end() {
    drag?.ghost?.remove();
    for (const node of document.querySelectorAll(".carried")) node.classList.remove("carried");
    drag = null;
  }
}

// Copies of the card, of those that lie on it in a column, and of the rest of a set that it is part of.
function ghostOf(card) {
  const pile = card.closest("[data-zone]");
  const all = [...pile.querySelectorAll(".card")];
  const cards = pile.matches(".as-column") ? all.slice(all.indexOf(card))
    : card.matches(".chosen") ? all.filter((each) => each.matches(".chosen")) : [card];
  return make(".ghost", { "aria-hidden": "true" }, cards.map((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    const holder = make("", each.cloneNode(true));
    const [left, top] = [x + (width - each.offsetWidth) / 2, y + (height - each.offsetHeight) / 2];
    Object.assign(holder.style, { left: `${left}px`, top: `${top}px`, fontSize: getComputedStyle(each.parentNode).fontSize });
    each.classList.add("carried");
    return holder;
  }));
}
