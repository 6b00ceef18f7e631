// Playing by keyboard, and keeping the focus somewhere useful.

import { byId } from "./dom.js";
import { press } from "./pressing.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const PICKABLE = "#felt .lit, #felt .chosen, #dock button, #dock select, #dock input";
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

const firstPickable = () => document.querySelector(".near .hand .lit") ?? document.querySelector(PICKABLE);
const nameOf = ({ id, dataset, textContent }) =>
  id || [dataset.move, dataset.click, dataset.zone, dataset.browse, dataset.copy].join("") || textContent;

// Redrawing replaces the focused element. This finds the nearest thing to it afterwards.
export function keepFocus(redraw) {
  const before = document.activeElement;
  const name = before.closest("#felt, #dock") && nameOf(before);
  redraw();
  const isLost = document.activeElement === document.body;
  if (!isLost || !(name || document.body.classList.contains("by-keys"))) return;
  const same = name && all("#felt [tabindex], #felt button, #dock button, #dock input").find((node) => nameOf(node) === name);
  (same || firstPickable())?.focus({ preventScroll: true });
}

// `shortcuts` are functions, by the lower-case name of the key that calls each.
export function listenForKeys(table, act, shortcuts) {
  addEventListener("pointerdown", () => document.body.classList.remove("by-keys"));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!table.layout || event.ctrlKey || event.metaKey || event.altKey || byId("sheet").open) return;
    document.body.classList.add("by-keys");
    const isEntering = key === "Enter" || key === " ";
    if (target.matches("input, select, #log")) return;
    if (Object.hasOwn(STEPS, key) && table.moment !== null) act.review(table.moment + STEPS[key]);
    else if (Object.hasOwn(STEPS, key)) step(target, STEPS[key]);
    else if (isEntering && event.repeat) event.preventDefault(); // a key held down makes one move, not several
    else if (isEntering && target.matches("#felt [role=button]")) enter(table, act, target);
    else if (Object.hasOwn(shortcuts, key.toLowerCase()) && !event.repeat) shortcuts[key.toLowerCase()]();
    else return;
    event.preventDefault();
  });
}

function step(from, way) {
  const nodes = all(PICKABLE).filter((node) => node.checkVisibility() && !node.disabled);
  const at = nodes.indexOf(from);
  (at < 0 ? firstPickable() : nodes.at((at + way) % nodes.length))?.focus();
}

// After a pick the focus goes to what could be picked next, or else to the button that makes the move.
function enter(table, act, target) {
  const count = table.picking.clicks.length;
  press(table, act, target, false);
  if (table.picking.clicks.length <= count) return;
  const next = ["#felt .lit:not(.landing)", "#choices .primary, #choices .value, #choices select"];
  next.map((selector) => document.querySelector(selector)).find(Boolean)?.focus();
}
