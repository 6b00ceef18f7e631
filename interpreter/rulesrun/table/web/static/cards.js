// Drawing one card: the face that the server drew, with what the game has added to it.

import { make } from "./dom.js";
import { keepLegible, settle, widthFor } from "./legible.js";
import { copyOf, withIcons } from "./look.js";
import { AS_TEXT, faceOf, spaced } from "./words.js";

export { withIcons };

const WHOLE_WIDTHS = [240, 290, 340]; // pixels

export function drawCard(layout, card, count = 1) {
  const face = faceOf(layout, card.name);
  const node = face ? front(layout, face, card.figures ?? []) : back(layout, card);
  const marks = (card.marks ?? []).map(([name, word]) => markText(name, word));
  const figures = (card.figures ?? []).map(([name, word]) => `${word} ${spaced(name)}`.trim());
  const stats = node.querySelector(".face-titled .face-stats");
  const badges = stats ? marks : [...figures, ...marks];
  if (badges.length) (stats ?? node).append(make(".marks", badges.map((text) => make("span", text))));
  if (count > 1) node.append(make(".count", `×${count}`));
  if (face) node.dataset.face = card.name;
  const told = face ? [] : clues(layout, card).map((clue) => clue.label);
  const name = face ? card.name : node.matches(".die") ? "unseen die" : "unseen card";
  const label = [name, ...told, ...figures, ...marks, count > 1 && `${count} of them`].filter(Boolean).join(", ");
  node.setAttribute("aria-label", label);
  node.setAttribute("role", "img");
  if (face || told.length) keepLegible(node, `${label} ${face ? layout.look.fronts[face.number] : ""}`);
  return node;
}

function markText(name, word) {
  if (/^P\d+$/.test(word)) return word;
  return word === "true" ? spaced(name) : word === "false" ? `not ${spaced(name)}` : `${spaced(name)} ${word}`;
}

function front(layout, face, figures) {
  const node = make(`.card.${face.die ? "die" : face.index ? "playing" : "titled"}`, copyOf(layout, layout.look.fronts[face.number]));
  for (const [name, word] of figures) showFigure(node, name, word);
  return node;
}

// A figure that the rules work out takes the place of the printed number of its name, or else joins the numbers.
function showFigure(node, name, word) {
  const named = (root) => [...(root?.querySelectorAll("[data-stat]") ?? [])].filter((each) => each.dataset.stat === name);
  for (const value of named(node.querySelector("template")?.content)) value.textContent = word;
  const printed = named(node)[0]?.querySelector("b");
  if (printed) {
    const change = Math.sign(Number(word) - Number(printed.textContent));
    if (change) printed.className = change > 0 ? "raised" : "lowered";
    printed.textContent = word;
  } else {
    named(node)[0]?.remove();
    const label = [make("small", spaced(name)), make("abbr", name.slice(0, 3))];
    node.querySelector(".face-titled .face-stats")?.append(make("span.face-stat", word && make("b", word), label));
  }
}

// What has been told of an unseen card: for each attribute, the values left or the values ruled out.
export function clues(layout, card) {
  if (!card.couldBe) return [];
  const all = Object.values(layout.faces);
  const left = card.couldBe.map((name) => layout.faces[name]);
  return Object.keys(all[0].values).flatMap((attribute) => {
    const values = (faces) => [...new Set(faces.map((face) => face.values[attribute]))];
    const [may, every] = [values(left), values(all)];
    const denied = may.length > every.length / 2;
    const words = denied ? every.filter((word) => !may.includes(word)) : may;
    if (!words.length || words.length > 4 || (card.isBrief && may.length > 1)) return [];
    return [{ words, denied, sure: may.length === 1, label: `${denied ? "not " : ""}${words.join(" or ")}` }];
  });
}

function back(layout, card) {
  const isDie = card.isDie || (card.couldBe ?? Object.keys(layout.faces)).every((name) => layout.faces[name].die);
  const surestFirst = clues(layout, card).toSorted((one, other) => other.sure - one.sure);
  const rows = surestFirst.map(({ words, denied, sure, label }) =>
    make(`.clue.${denied ? "denied" : sure ? "sure" : ""}`, { title: label, "--letters": words[0].length }, denied && make("small", "not"),
      words.map((word) => {
        const face = Object.values(layout.faces).find((each) => each.suit === word);
        return face ? make(`span.ink-${face.ink}`, { "--letters": 1 }, face.sign + AS_TEXT) : make("span", word);
      })),
  );
  const drawn = copyOf(layout, isDie ? layout.look.die : layout.look.back);
  return make(`.card.back.${isDie ? "die" : ""}`, drawn, rows.length > 0 && make(".clues", rows));
}

// The whole card as it is printed, as large as its text needs. Text too small even then is given again below it.
// Null if the card has no more to show than a small one does.
export function drawPeek(layout, name, card = {}) {
  const face = faceOf(layout, name);
  if (!face || face.die) return null;
  const node = front(layout, face, card.figures ?? []);
  if (!(face.text.length || face.stats.length || node.querySelector(".face-own, .face-pictured"))) return null;
  node.classList.add("whole");
  node.likeness = `whole ${JSON.stringify(card.figures)} ${layout.look.fronts[face.number]}`;
  document.body.append(node);
  const isLegible = WHOLE_WIDTHS.some((pixels) => {
    const widest = Math.min(pixels, 0.92 * innerWidth, (0.9 * innerHeight) / layout.look.shape);
    node.style.fontSize = `${widest / 5}px`;
    return settle(node);
  });
  node.remove();
  if (isLegible) return [node];
  node.style.fontSize = `${WHOLE_WIDTHS[0] / 10}px`;
  keepLegible(node, node.likeness);
  return [make(".whole-text", node, face.text.map((line) => make("p", line)))];
}

// The width in pixels of the narrowest card on which no name in this game is broken.
export function narrowest(layout) {
  const titled = Object.values(layout.faces).filter((face) => !face.index && !face.die);
  return (layout.narrowest ??= widthFor(titled.flatMap((face) => face.title.split(/[ -]/))));
}
