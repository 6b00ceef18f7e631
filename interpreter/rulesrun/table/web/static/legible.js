// Gives each card the fullest form that fits its size in type of 11 pixels or more.

const LEAST = 11; // pixels
const TIGHTEST = 0.7; // a long word is squeezed to this share of its width before it is broken
const FORMS = ["face-brief", "face-lean", "face-terse"]; // each leaves out more: see faces.css
const OPTIONAL = ".face-stat, .marks span, .clue";
const MOST_REMEMBERED = 3000;
const remembered = new Map();
const fresh = new Set();

const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.isConnected) settle(target);
    else sizes.unobserve(target);
  }
});

// `likeness` is the same for cards that need the same form at the same size.
export function keepLegible(card, likeness) {
  card.likeness = likeness;
  sizes.observe(card);
  if (!fresh.size) queueMicrotask(settleFresh);
  fresh.add(card);
}

// All the widths are read before any card is changed, so that the page is laid out once.
function settleFresh() {
  const widths = [...fresh].map((card) => [card, card.offsetWidth]);
  fresh.clear();
  for (const [card, width] of widths) settle(card, width);
}

// True if the card shows all that it has.
export function settle(card, width = card.offsetWidth) {
  if (!width) return false;
  const key = `${width} ${card.likeness}`;
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(key)) remembered.set(key, fullestForm(card));
  const form = remembered.get(key);
  if (card.form !== form) show(card, form);
  return form.step === 0;
}

function show(card, form) {
  const face = card.querySelector(".face");
  FORMS.forEach((name, at) => face.classList.toggle(name, at < form.step));
  face.style.setProperty("--squeeze", form.squeeze);
  card.querySelectorAll(OPTIONAL).forEach((node, at) => (node.hidden = at >= form.kept));
  card.form = form;
}

function fullestForm(card) {
  const form = { step: 0, squeeze: 1, kept: card.querySelectorAll(OPTIONAL).length };
  show(card, form);
  const own = card.querySelector("card-front");
  if (own && !card.querySelector(".face .marks") && smallestType(own) >= LEAST) return form;
  show(card, Object.assign(form, { step: own ? 1 : 0 }));
  show(card, Object.assign(form, { squeeze: squeezeFor(card.querySelector(".face-name span")) }));
  const box = card.querySelector(".clues") ?? card.querySelector(".face-body");
  while (box && overflows(box) && form.step < FORMS.length) show(card, Object.assign(form, { step: form.step + 1 }));
  while (box && overflows(box) && form.kept > 0) show(card, Object.assign(form, { kept: form.kept - 1 }));
  return form;
}

const overflows = (box) => box.scrollHeight > box.clientHeight + 1
  || [...box.querySelectorAll(".face-stats, .face-text, .clue")].some((part) => part.scrollWidth > box.clientWidth + 1);

function squeezeFor(name) {
  if (!name) return 1;
  const room = name.offsetWidth;
  name.style.cssText = "width: min-content; overflow-wrap: normal";
  const longest = name.offsetWidth + 1;
  name.style.cssText = "";
  return Math.max(TIGHTEST, Math.min(1, room / longest));
}

// In pixels on the screen.
function smallestType(front) {
  const scale = front.closest(".face").offsetWidth / front.offsetWidth;
  const words = [...front.shadowRoot.querySelectorAll("card-words")];
  return scale * Math.min(...words.map((node) => parseFloat(getComputedStyle(node).fontSize)));
}

// The width in pixels of the narrowest card on which none of these words is broken.
export function widthFor(words) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `700 condensed ${LEAST}px system-ui, sans-serif`;
  return Math.ceil(words.reduce((widest, word) => Math.max(widest, pen.measureText(word).width), 0) * TIGHTEST) + 6;
}
