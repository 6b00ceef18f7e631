// The right half: one panel at a time.

import { cardsPanel, examplesPanel, phasesPanel, rulebookPanel } from "./documents.js";
import { byId, fill } from "./dom.js";
import { remembered } from "./memory.js";
import { PlayPanel } from "./play.js";
import { balancePanel, comparePanel, reportPanel } from "./studies.js";
import { drawTabs } from "./tabs.js";

// Gives the function that ends their work. A panel has an `element`; `update`, which is called when it comes
// into view and when the rules change while it is there; and `close`.
export function layPanels(game) {
  const play = new PlayPanel(game);
  const stepThrough = (found) => {
    choose("Play");
    play.stepThrough(found);
  };
  const panels = {
    Report: reportPanel(game, stepThrough),
    Play: play,
    Cards: cardsPanel(game),
    Rulebook: rulebookPanel(game),
    Phases: phasesPanel(game),
    Examples: examplesPanel(game),
    Balance: balancePanel(game, stepThrough),
    "What if": comparePanel(game, stepThrough),
  };
  const memory = remembered(game, "panel");
  let chosen;

  function choose(wanted) {
    memory.set((chosen = wanted));
    drawTabs(byId("tabs"), Object.keys(panels).map((name) => [name, name]), chosen, choose);
    for (const [name, { element }] of Object.entries(panels)) element.hidden = name !== chosen;
    panels[chosen].update();
  }

  for (const [name, { element }] of Object.entries(panels)) Object.assign(element, { role: "tabpanel", ariaLabel: name });
  fill(byId("panels"), Object.values(panels).map(({ element }) => element));
  game.on("rules", () => panels[chosen].update());
  choose(Object.hasOwn(panels, memory.get()) ? memory.get() : "Report");
  return () => {
    for (const panel of Object.values(panels)) panel.close();
    fill(byId("panels"));
  };
}
