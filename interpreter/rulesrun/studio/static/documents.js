// The panels that follow the rules by themselves: the cards, the rulebook, the phases and the examples.

import { reveal } from "./desk.js";
import { button, fill, make } from "./dom.js";
import { ask } from "./link.js";
import { Meter, Remark, Viewer, invitation } from "./parts.js";
import { problemRow } from "./problems.js";
import { choice, counted, download, stemOf, telling } from "./talk.js";

const DIAGRAM_PAGE = `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>body { margin: 0; padding: 12px; background: #fff; text-align: center; } svg { max-width: 100%; height: auto; }
g[data-line] { text-decoration: none !important; } g[data-line]:hover rect { stroke-width: 3; }</style>`;

// `draw` is given the start of a message about the saved game. It runs once at a time, and again if it was asked for meanwhile.
function following(game, tools, content, draw, meter = null) {
  const remark = new Remark();
  const element = make(".panel", make(".tools", tools), meter?.element, remark.element, content);
  let [isDrawing, isDue, isDrawn] = [false, false, false];
  async function update() {
    isDue = true;
    if (isDrawing) return;
    isDrawing = true;
    element.ariaBusy = "true";
    while (isDue && element.isConnected && !element.hidden) {
      isDue = false;
      try {
        await draw(await game.saved());
        isDrawn = true;
        remark.say();
        element.classList.remove("stale");
      } catch (error) {
        element.classList.add("stale");
        remark.refuse(error, isDrawn ? "What you see below is from before." : "");
      }
    }
    isDrawing = false;
    element.ariaBusy = "false";
  }
  return { element, update, close: () => meter?.stop() };
}

const saving = (game, ending, content, type) => button("Save as a file", telling(async () => {
  const made = await content();
  if (made) download(`${stemOf(game.file)}-${ending}`, made, type);
}), "quiet");

export function rulebookPanel(game) {
  const viewer = new Viewer("The rulebook");
  const tools = [button("Print", () => viewer.print()), make(".gap"), saving(game, "rules.html", () => viewer.html, "text/html")];
  return following(game, tools, viewer.element, async (about) => viewer.show((await ask("documents/rulebook", about)).html));
}

export function phasesPanel(game) {
  const viewer = new Viewer("The phase diagram");
  let drawing = "";
  const tools = [make("span.faint", "Click a phase to open it."), make(".gap"), saving(game, "phases.svg", () => drawing, "image/svg+xml")];
  return following(game, tools, viewer.element, async (about) => {
    const { svg, places } = await ask("documents/phases", about);
    drawing = svg;
    const lines = Object.values(places).map(({ line }) => line);
    await viewer.show(`${DIAGRAM_PAGE}${svg}<!-- ${lines} -->`, (page) => {
      for (const [id, { file, line }] of Object.entries(places)) Object.assign(page.getElementById(id).dataset, { file, line });
    });
  });
}

export function cardsPanel(game) {
  const [viewer, printer] = [new Viewer("The cards"), new Viewer("Sheets to print")];
  const [count, paper, backs] = [make("span.faint"), choice("Paper", { a4: "A4", letter: "Letter" }), make("input", { type: "checkbox" })];
  const sheets = async () => (await ask("documents/printed_cards", { ...(await game.saved()), paper: paper.lastChild.value, backs: backs.checked })).html;
  const print = telling(async () => {
    await printer.show(await sheets());
    printer.print();
  });
  printer.element.classList.add("unseen");
  const tools = [button("Print", print), paper, make("label", backs, " Backs"), make(".gap"), count, saving(game, "cards.html", sheets, "text/html")];
  return following(game, tools, [viewer.element, printer.element], async (about) => {
    const { html, cards, kinds } = await ask("documents/cards", about);
    fill(count, counted(cards, "card"), kinds < cards && `, ${kinds} different`);
    await viewer.show(html);
  });
}

export function examplesPanel(game) {
  const [meter, tally, results] = [new Meter(), make("b", { role: "status" }), make(".results")];
  const none = invitation("There are no examples yet", "An example sets up the table, makes moves and says what should happen, so that you hear when a change breaks a rule.",
    "Write them under “examples:”, or make one from a position in the Play panel.");
  const row = ({ name, problems }) =>
    make(`li.${problems.length ? "error" : "good"}`, make("p", name), make("ul.problems", problems.map((each) => problemRow(each, reveal))));
  let tested = null;
  return following(game, tally, results, async (about) => {
    const { revision } = game;
    if (revision === tested) return;
    tested = null;
    fill(tally, "Running the examples…");
    const { examples } = await meter.run("examples", about).finally(() => fill(tally));
    const failed = examples.filter(({ problems }) => problems.length).length;
    tested = revision;
    fill(tally, examples.length > 0 && `${examples.length - failed} passed, ${failed} failed`);
    fill(results, examples.length ? make("ul.examples", examples.map(row)) : none);
  }, meter);
}
