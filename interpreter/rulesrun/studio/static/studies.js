// The panels in which bots play many games: the report, balance, and what a change would do.

import { button, fill, make } from "./dom.js";
import { Refused } from "./link.js";
import { remembered } from "./memory.js";
import { Meter, Remark, Viewer, invitation } from "./parts.js";
import { choice, download, stemOf } from "./talk.js";

const BOTS = { random: "Random", greedy: "Greedy", search: "Search", learned: "Learned" };
const RANDOM_ONLY = "This report is of random bots, which play badly.";

class StudyPanel {
  #meter = new Meter();
  #remark = new Remark();
  #shown = null; // a page, the games of its findings, and the `revision` and `players` that it is of
  #failure = null; // the last run's error, and the `revision` that met it
  #isRunning = false;
  #game; #kind; #viewer; #start; #keep; #memory; #stepThrough;

  // `kind` has the study's `name`, a `label` for its button, its `controls`, a function for its `message`, and an `about`.
  constructor(game, stepThrough, kind) {
    [this.#game, this.#kind, this.#stepThrough] = [game, kind, stepThrough];
    this.#memory = remembered(game, kind.name);
    this.#viewer = new Viewer(kind.title, kind.about);
    this.#start = make("button.primary", kind.label);
    this.#keep = button("Save as a file", () => download(`${stemOf(game.file)}-${kind.name}.html`, this.#shown.html, "text/html"), "quiet");
    const submit = (event) => {
      event.preventDefault();
      this.#run();
    };
    const tools = make("form.tools", { submit }, this.#start, kind.controls, make(".gap"), this.#keep);
    this.element = make(".panel", tools, this.#meter.element, this.#remark.element, this.#viewer.element);
    this.#shown = this.#memory.get();
  }

  update() {
    const [shown, { revision }] = [this.#shown, this.#game];
    this.#kind.update?.();
    this.#start.disabled = this.#isRunning;
    this.#keep.hidden = !shown;
    if (shown) this.#viewer.show(shown.html, (page) => this.#dress(page, shown));
    const isStale = shown && shown.revision !== revision;
    const caveat = isStale ? "The game has changed since this was made." : shown?.isEarly ? RANDOM_ONLY : "";
    this.element.classList.toggle("stale", Boolean(isStale));
    if (this.#failure?.revision === revision) this.#remark.refuse(this.#failure.error, caveat);
    else this.#remark.say(caveat && make("p", caveat, this.#isRunning && !isStale && " Skilled play will take its place."));
  }

  close() {
    this.#meter.stop();
  }

  async #run() {
    [this.#isRunning, this.#failure] = [true, null];
    this.update();
    let { revision } = this.#game;
    try {
      const message = { ...(await this.#game.saved()), ...this.#kind.message() };
      ({ revision } = this.#game);
      const take = (result, isEarly) => {
        this.#memory.set((this.#shown = { ...result, revision, players: message.players, isEarly }));
        this.update();
      };
      take(await this.#meter.run(this.#kind.name, message, (early) => take(early, true)), false);
    } catch (error) {
      this.#failure = { error, revision };
    }
    this.#isRunning = false;
    this.update();
  }

  // A finding's command becomes a button.
  #dress(page, { games, players }) {
    for (const command of page.querySelectorAll("pre.replay")) {
      const found = games[command.textContent];
      if (found) command.replaceWith(button("Step through this game", () => this.#stepThrough({ ...found, players, isFinding: true }), "added"));
    }
    for (const example of page.querySelectorAll("pre.example")) {
      example.after(button("Select it", () => page.getSelection().selectAllChildren(example), "added"));
    }
  }
}

function gamesField() {
  const input = make("input", { type: "number", min: "1", max: "100000000", placeholder: "auto" });
  return { input, label: make("label", "Games ", input), count: () => (input.value && !input.disabled ? Number(input.value) : null) };
}

export function reportPanel(game, stepThrough) {
  const games = gamesField();
  const kinds = { skilled: "Random, then learned", ...BOTS, duel: "Search against random" };
  const bots = choice("Bots", kinds, () => (games.input.disabled = select.value === "skilled"));
  const select = bots.lastChild;
  games.input.disabled = true;
  const named = () => {
    const others = Array((game.players ?? game.outline.usualPlayers ?? 2) - 1).fill("random");
    return { skilled: "random", duel: ["search:50", ...others].join() }[select.value] ?? select.value;
  };
  return new StudyPanel(game, stepThrough, {
    name: "playtest", label: "Playtest", title: "The report", controls: [bots, games.label],
    message: () => ({ bots: named(), skilled: select.value === "skilled", games: games.count() }),
    about: invitation("Does it break? Is it fair? How long is it?",
      "Press Playtest. Random bots play thousands of games, and within seconds you see what they broke.",
      "Then bots learn your game, which takes a minute or two, and the report is made again from skilled play. You can go on editing meanwhile."),
  });
}

export const balancePanel = (game, stepThrough) =>
  new StudyPanel(game, stepThrough, {
    name: "balance", label: "Rate the cards", title: "The cards’ worths", controls: [], message: () => ({}),
    about: invitation("Which card is too strong, and what should it cost?",
      "Bots learn your game, and then play it with and without each card. That takes a few minutes."),
  });

export function comparePanel(game, stepThrough) {
  const options = make("datalist", { id: "options" });
  const changes = make("input.wide", { list: "options", placeholder: "hand_size=7", required: "required", spellcheck: "false", autocomplete: "off" });
  const [bots, games] = [choice("Bots", BOTS), gamesField()];
  return new StudyPanel(game, stepThrough, {
    name: "compare", label: "Compare", title: "The comparison", controls: [make("label", "Change ", changes, options), bots, games.label],
    message: () => ({ changes: changesIn(changes.value), bots: bots.lastChild.value, games: games.count() }),
    update: () => fill(options, Object.entries(game.outline.options ?? {}).map(([name, value]) => new Option("", `${name}=${value}`))),
    about: invitation("What would a change do?",
      "Give an option another value, as in hand_size=7, or a card another number, as in Galleon.cost=4. Put commas between several.",
      "Bots play both versions on the same deals, and you see which differences are more than luck. Your files stay as they are."),
  });
}

function changesIn(text) {
  const pairs = text.split(/,(?=[^,]*=)/).map((change) => change.split("=").map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2 || pair.includes("")) || new Map(pairs).size < pairs.length) {
    throw new Refused(400, { error: "Write each change once, as a name, = and a value, such as hand_size=7." });
  }
  return Object.fromEntries(pairs);
}
