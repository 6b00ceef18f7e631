// The table, in a frame: a game to play against bots, or one of theirs to step through.

import { reveal, rewrite } from "./desk.js";
import { button, fill, make } from "./dom.js";
import { AWAY, Refused, ask } from "./link.js";
import { remembered } from "./memory.js";
import { Meter, Remark, invitation } from "./parts.js";
import { problemRow } from "./problems.js";
import { choice, download, say, stemOf, telling } from "./talk.js";

const OPPONENTS = { best: "The best bot", greedy: "Greedy bots", random: "Random bots", human: "People, on this screen" };
const PLACE = /^(.+?):(\d+):(\d+): /; // how a diagnostic starts

export class PlayPanel {
  #meter = new Meter();
  #remark = new Remark();
  #opponents = choice("Against", OPPONENTS);
  #extras = make(".extras"); // under the table
  #stage = make(".viewer", invitation("Sit down and play", "Press Deal to take the first seat. Or watch bots play, a move at a time, with every card shown."));
  #table = null; // its `name`, the `revision` of its rules, and whether it `isPlayed` or only stepped through
  #news = null; // the parts of a remark about this table
  #isBusy = false;
  #watched = 0;
  #game; #memory; #starters;

  constructor(game) {
    [this.#game, this.#memory] = [game, remembered(game, "table")];
    this.#starters = [button("Deal", () => this.#deal(), "primary"), button("Watch bots", () => this.stepThrough({ number: ++this.#watched, players: game.players }))];
    const tools = make(".tools", this.#starters[0], this.#opponents, this.#starters[1]);
    this.element = make(".panel", tools, this.#meter.element, this.#remark.element, this.#stage, this.#extras);
    this.#rejoin(this.#memory.get());
  }

  update() {
    if (this.#isBusy) return;
    const isStale = this.#table?.isPlayed && this.#table.revision !== this.#game.revision;
    this.#remark.say(isStale && make("p", "The rules have changed. This game goes on by the old ones. ", button("Deal on the new rules", () => this.#deal())), this.#news);
  }

  close() {
    this.#meter.stop();
    this.#leave();
  }

  // `found` names a game of a playtest. That of a finding opens at its end, where it broke down.
  stepThrough(found) {
    return this.#setUp(async (about) => {
      const message = { ...about, ...found };
      const { moves, isDealt, lastMove, problem } = await this.#meter.run("watch", message);
      const lead = !isDealt ? "This game breaks down as it is dealt." : lastMove ? `The rules break down at the move after the last one shown, which is “${lastMove}”.` : "This game does not come to a proper end.";
      const news = problem ? [make("p", lead), make("ul.problems", problemRow(problem, reveal))] : found.isFinding && make("p", "By the rules as they are now, this game comes to a proper end.");
      if (!isDealt) return void (this.#news = news);
      this.#remark.say(make("p", "Laying the table…"));
      const { table, moments } = await ask("tables/replay", { ...message, moves });
      this.#sit({ name: table });
      this.#news = news;
      await this.#drawSteps(table, moments - 1, found.isFinding ? moments - 1 : 0);
    });
  }

  #deal() {
    return this.#setUp(async (about) => {
      const { revision } = this.#game;
      const against = this.#opponents.lastChild.value;
      this.#remark.say(make("p", "Dealing…"));
      const { table } = await ask("tables/deal", { ...about, against: against === "best" ? null : against });
      this.#sit({ name: table, revision, isPlayed: true });
    });
  }

  async #setUp(work) {
    if (this.#isBusy) return say("The table is still being laid.");
    this.#setBusy(true);
    this.#remark.say();
    try {
      await work(await this.#game.saved());
      this.#setBusy(false);
      this.update();
    } catch (error) {
      this.#setBusy(false);
      this.#remark.refuse(error);
    }
  }

  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    for (const starter of this.#starters) starter.disabled = isBusy;
  }

  // After a reload a server still has the table. A static studio's worker has gone with the page.
  async #rejoin(table) {
    if (!table?.isPlayed) return;
    const isThere = await ask("tables/carry", { table: table.name, path: "layout" }).catch(() => false);
    if (!isThere || this.#table) return;
    this.#sit(table);
    this.update();
  }

  #sit(table) {
    this.#leave();
    if (!this.element.isConnected) return;
    this.#memory.set((this.#table = table));
    window.rulesrunCarrier = (path, message) => this.#carry(table, path, message);
    const example = (label, title, lastMove) => make("button.quiet", { title, click: telling(({ currentTarget }) => this.#addExample(table, lastMove, currentTarget)) }, label);
    fill(this.#extras, table.isPlayed && [make("span.faint", "Make an example of"),
      example("this position", "Add an example with the table as it is, and the moves that are legal", false),
      example("my last move", "Add an example with your last move, and what came of it", true), make(".gap"),
      make("button.quiet", { title: "With its comments, for rulesrun review", click: telling(() => this.#download(table)) }, "Download this game")]);
    fill(this.#stage, make("iframe", { title: "The table", src: "table/index.html" }));
    // A game that is stepped through has no moves to offer, and its controls are the studio's.
    if (!table.isPlayed) this.#stage.firstChild.onload = ({ target }) => target.contentDocument.head.append(make("style", "#dock { display: none; }"));
  }

  #leave() {
    if (this.#table) ask("tables/leave", { table: this.#table.name }).catch(() => {});
    this.#table = this.#news = null;
    fill(this.#extras);
  }

  async #carry(table, path, message) {
    try {
      const { fault, ...answer } = await ask("tables/carry", { table: table.name, path, message });
      if (fault && table === this.#table) this.#tellOf(fault);
      return answer;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return { status: error.status === AWAY ? 503 : error.status, body: error.answer };
    }
  }

  #tellOf(fault) {
    const [, file, line, column] = PLACE.exec(fault) ?? [];
    this.#news = [make("pre", fault), file && button(`Open line ${line}`, () => reveal({ file, line: Number(line), column: Number(column) }))];
    this.update();
  }

  async #addExample(table, lastMove, pressed) {
    pressed.disabled = true;
    try {
      const about = await this.#game.saved();
      const file = this.#game.texts.files.get(about.game);
      const [before, wasCurrent] = [file.text, table.revision === this.#game.revision];
      const { text, name, line } = await ask("tables/example", { ...about, table: table.name, text: before, lastMove });
      if (file.text !== before) return say("The rules changed while the example was being made. Press it again.");
      await rewrite(text, line);
      say(`Added the example “${name}”.`);
      await this.#game.saved();
      // An example changes no rule, so the game at the table is as current as it was.
      if (wasCurrent && file.text === text) this.#memory.set(Object.assign(table, { revision: this.#game.revision }));
      this.update();
    } finally {
      pressed.disabled = false;
    }
  }

  async #download(table) {
    download(`${stemOf(this.#game.file)}-games.json`, (await ask("tables/saves", { table: table.name })).text, "application/json");
  }

  async #drawSteps(table, last, first) {
    const [label, slider] = [make("b"), make("input", { type: "range", min: "0", max: `${last}`, "aria-label": "Move" })];
    const told = make("span.told", { role: "status" });
    let sent = Promise.resolve();
    const go = (moment) => {
      slider.value = moment;
      fill(label, `Move ${Number(slider.value).toLocaleString("en")} of ${last.toLocaleString("en")}`);
      const wanted = slider.valueAsNumber;
      return (sent = sent.then(telling(async () => {
        if (wanted === slider.valueAsNumber) fill(told, (await ask("tables/show", { table, moment: wanted })).move);
      })));
    };
    const step = (sign, name, by) => make("button", { "aria-label": name, title: name, click: () => go(slider.valueAsNumber + by) }, sign);
    slider.oninput = () => go(slider.value);
    fill(this.#extras, step("‹", "Back", -1), step("›", "Forward", 1), slider, label, told);
    await go(first);
  }
}
