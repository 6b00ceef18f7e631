// The bar beside the table: what the viewer is being asked, and the choices that are not things on the table.

import { waitingFor } from "./answers.js";
import { withIcons } from "./cards.js";
import { button, byId, fill, make } from "./dom.js";
import { unsettle } from "./echoes.js";
import { ratingButtons } from "./feedback.js";
import { isThing, kindOf, wordOf } from "./picking.js";
import { spoken, worded } from "./sentences.js";
import { capital, listed, playerName, seatName, setNames, valueName, zoneName } from "./words.js";

const MOST_BUTTONS = 16;
const MOST_LABELS = 4; // whole moves that each get a button of their own, of the actions that have several
let offered = null; // the picking whose choices are on show

export function drawDock(table, act) {
  const { scene, picking } = table;
  setNames(scene.names);
  const [prompt, choices] = scene.over || table.moment !== null ? ending(table, act)
    : picking.moves.length ? [question(table), options(table, act)]
    : [make("span.waiting", waitingFor(table).replace(/\.$/, ""))];
  const dock = byId("dock");
  dock.classList.toggle("asked", picking.moves.length > 0);
  dock.dataset.asking = picking.moves.length ? scene.asking : "";
  // A screen reader says the prompt each time that it is replaced.
  const next = make("", prompt);
  if (next.innerHTML !== byId("prompt").innerHTML) fill(byId("prompt"), [...next.childNodes]);
  fill(byId("choices"), choices);
  if (picking !== offered) unsettle(dock);
  offered = picking;
}

const formOf = ({ scene }, move) => scene.decision.forms[move.form];

function question(table) {
  const { layout, scene, picking } = table;
  const { ask, about, window } = scene.decision;
  if (!picking.begun) {
    const isOthersTurn = window === "anytime" && scene.active !== table.seat;
    if (isOthersTurn) return make("b", `${seatName(scene.active)}’s turn. `, worded(layout, ask));
    return [make("b", worded(layout, ask)), " ", worded(layout, about)];
  }
  const forms = new Set(picking.ways.map((way) => formOf(table, way.move)));
  const said = scene.asking === "choice" ? worded(layout, about) : forms.size === 1 && withIcons(layout, [...forms][0].about);
  return [make("b", nextStep(table)), " ", said];
}

function nextStep(table) {
  const { layout, picking, seat } = table;
  const open = picking.ways.filter((way) => way.pick);
  const [landing, ...more] = picking.landings;
  const whatToDo = picking.clicks.some(isThing) ? "Choose what to do with it." : "Choose what to do.";
  if (!open.length || picking.settled) {
    if (picking.complete.length > 1) return whatToDo;
    if (picking.complete[0].gamble) return "This is a gamble. Go ahead?";
    return landing && !more.length ? `It goes to ${zoneName(wordOf(landing), seat)}.` : "Go ahead?";
  }
  const questions = open.map(({ move, pick }) => {
    const place = move.picks.indexOf(pick);
    return formOf(table, move).questions[move.isAlias ? move.picks.length - 1 - place : place];
  });
  if (new Set(questions.map((parts) => spoken(layout, parts))).size === 1 && !picking.complete.length) return worded(layout, questions[0]);
  const kinds = new Set(open.map((way) => kindOf(way.clicks[0])));
  if (kinds.has("card")) return picking.complete.length ? "Add another card, or go ahead." : "Choose another card.";
  return kinds.has("zone") ? "Choose where it goes." : whatToDo;
}

function valueLabel({ layout, scene, seat }, click) {
  const word = wordOf(click);
  if (kindOf(click) === "player") return word === `P${seat + 1}` ? "You" : playerName(word);
  const hasChosen = scene.events.at(-1)?.action === "choose" && scene.events.at(-1).seat === seat;
  if (word === "none") return scene.asking !== "choice" ? "None" : hasChosen ? "No more" : "No, thanks";
  if (word === "true" || word === "false") return word === "true" ? "Yes" : "No";
  const values = word.split(/[+,]/);
  const isList = values.length > 1 && values.every((value) => /^\w+$/.test(value));
  const name = (value) => (/^P\d+$/.test(value) ? playerName(value) : valueName(layout, value));
  return isList ? values.map((value, at) => [at > 0 && ", ", name(value)]) : valueName(layout, word);
}

export const moveName = ({ layout }, move) => worded(layout, move.label);

function options(table, act) {
  const { layout, scene, picking } = table;
  const isSilentPass = (move) => scene.decision.window === "anytime" && move.text === "pass";
  const ways = picking.ways.filter((way) => !isSilentPass(way.move));
  const byAction = Map.groupBy(ways, (way) => way.move.action);
  const picked = new Set(ways.filter((way) => way.pick && !way.move.isAlias).map((way) => way.move.action));
  // Where only a few values are left to pick, a button can make the whole move.
  const unplacedOf = (some) => some.filter((way) => !way.rest.some(isThing));
  const labelled = [...byAction.values()].map(unplacedOf).filter((some) => some.length > 1 && some[0].move.labelled).flat();
  const parts = [...byAction].map(([action, own]) => {
    const only = picking.doing(action);
    const form = formOf(table, own[0].move);
    const tagged = (node, data) => Object.assign(node.dataset, { action, ...data }) && Object.assign(node, { title: form.about });
    const unplaced = unplacedOf(own);
    const isWhole = unplaced.length === 1 || (labelled.length <= MOST_LABELS && own[0].move.labelled);
    const whole = action !== "choose" && isWhole ? unplaced.map((way) => way.move) : only.complete;
    const confirms = whole.map((move) => tagged(button(moveName(table, move), () => act.send(move.text), "primary"), { move: move.text }));
    const named = [...new Set(own.filter((way) => !whole.includes(way.move)).flatMap((way) => way.clicks))].filter((click) => !isThing(click));
    const choose = (click) => act.advance(only.with(click));
    if (named.length) {
      const values = named.length > MOST_BUTTONS ? chooser(table, named, choose)
        : named.map((click) => tagged(button(valueLabel(table, click), () => choose(click), "value"), { value: click }));
      const name = { role: "group", "aria-label": spoken(layout, form.title) };
      return [confirms, make(".group", name, action !== "choose" && make("span", worded(layout, form.title)), values)];
    }
    if (confirms.length || picked.size < 2) return confirms;
    return tagged(button(worded(layout, form.title), () => act.advance(only), "filter"));
  });
  return [parts, picking.begun && button("Cancel", act.cancel, "quiet")];
}

function chooser(table, clicks, choose) {
  const option = (click) => make("option", { value: wordOf(click) }, make("", valueLabel(table, click)).textContent);
  const list = make("select", { "aria-label": "Your choice" }, clicks.map(option));
  return [list, button("OK", () => choose(clicks[list.selectedIndex]), "primary")];
}

function ending(table, act) {
  const { layout, live, seat, moment } = table;
  const { winners, payoffs, moments } = live;
  const names = winners.map((each) => (each === seat ? "you" : seatName(each)));
  const isAlone = layout.seats === 1 || layout.teams === 1;
  const verdict = names.length ? `${capital(listed(names))} win${names.length > 1 || names[0] === "you" ? "" : "s"}!`
    : isAlone ? "The game is lost." : "Nobody wins.";
  const scores = layout.scored && ["Payoffs: ", payoffs.map((payoff, each) => `${seatName(each)} ${payoff}`).join(" · ")];
  const again = live.host && button("Play again", act.restart, "primary");
  if (moment === null) {
    const review = button("Step through with all cards shown", () => act.review(moments - 1));
    return [[make("b.verdict", verdict), " ", scores], [ratingButtons(table, act), again, review]];
  }
  const step = (label, name, to) => make("button", { "aria-label": name, id: name.toLowerCase(), click: () => act.review(to) }, label);
  const slider = make("input", { type: "range", id: "moment", min: "0", max: `${moments - 1}`, "aria-label": "Move" },
    { value: `${moment}`, change: () => act.review(Number(slider.value)) });
  return [
    [make("b", `Move ${moment} of ${moments - 1}.`), " All cards are shown."],
    [step("‹", "Back", moment - 1), slider, step("›", "Forward", moment + 1), button("Done", () => act.review(null), "quiet")],
  ];
}
