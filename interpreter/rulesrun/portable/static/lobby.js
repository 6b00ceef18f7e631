// An exported game's first screen: who plays, the game to carry on with, and the file for the designer.

import { isWhole, rulebook, takePython, textOf } from "./contents.js";
import { button, byId, fill, make } from "./dom.js";
import { download, gamesOf } from "./games.js";
import { LONGEST_NAME } from "./notices.js";
import { startPython } from "./python.js";
import { showRules } from "./rules.js";
import { openSheet } from "./sheets.js";
import { counted } from "./words.js";

const lobby = byId("lobby");
let [isAtTable, isAtRisk] = [false, false];

function say(text, isBad = false) {
  fill(byId("lobby-news"), text);
  byId("lobby-news").classList.toggle("bad", isBad);
}

async function opened(games) {
  const python = await startPython({ parts: await takePython(), module: "rulesrun.portable.player" });
  const { status, body } = await python.ask("open", textOf("game.bin"));
  if (status !== 200) throw new Error(body.error);
  python.ask("saves", null, games.keep);
  return python;
}

// The pictures and the rulebook were made when the game was exported, so Python is not asked for them.
const carrierTo = (python, onState) => async (path, message) => {
  if (path === "rules") return { status: 200, body: { html: await rulebook() } };
  if (path.startsWith("art?name=")) return { status: 200, body: { address: textOf(path.replace("?name=", "/")) } };
  const answer = await python.ask(path, message);
  if (path.startsWith("state?") && answer.status === 200) onState(answer.body);
  return answer;
};

function seatRow(seat) {
  const name = make("input", { "aria-label": `The name of P${seat + 1}`, placeholder: "Name", maxlength: `${LONGEST_NAME}` });
  const sitter = make("select", { "aria-label": `Who plays P${seat + 1}` }, make("option", "Person"), make("option", "Bot"));
  sitter.onchange = () => (name.hidden = sitter.value === "Bot");
  sitter.value = seat ? "Bot" : "Person";
  sitter.onchange();
  return { node: make(".row", make("b", `P${seat + 1}`), sitter, name), person: () => (name.hidden ? null : name.value) };
}

async function run() {
  if (!isWhole()) return say("This file has been cut short. Ask its sender for it again.", true);
  const game = JSON.parse(textOf("game"));
  const games = await gamesOf(game, () => (isAtRisk = true));
  const ready = opened(games);
  const seats = Array.from({ length: game.seats }, (_, seat) => seatRow(seat));
  const ending = Object.assign(button("Save for the designer", handIn), { hidden: true });
  const played = () => games.all().filter((saved) => saved.moves.length || saved.comments?.length);

  async function sit(how, message) {
    say("Dealing…");
    lobby.inert = true;
    const python = await ready;
    const { status, body } = await python.ask(how, { ...message, pace: game.pace });
    lobby.inert = false;
    if (status !== 200) return say(body.error, true);
    window.rulesrunCarrier = carrierTo(python, ({ over }) => (ending.hidden = !over));
    await import("./main.js");
    isAtTable = true;
    say("");
    lobby.close();
  }

  function deal(event) {
    event.preventDefault();
    const people = seats.map(({ person }) => person());
    if (people.every((name) => name === null)) return say("At least one seat is for a person.", true);
    sit("deal", { people, seed: game.seed });
  }

  async function handIn() {
    const { status, body } = await (await ready).ask("collection", played());
    if (status !== 200) return say(body.error, true);
    download(`${game.name.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "rulesrun"}-games.json`, body);
    isAtRisk = false;
  }

  function open() {
    const saves = played();
    const carryOn = isAtTable ? () => lobby.close() : saves.length > 0 && (() => sit("resume", { saved: saves.at(-1) }));
    fill(
      byId("lobby-body"),
      carryOn && make(".row", button(isAtTable ? "Back to the table" : "Carry on with the last game", carryOn, "primary")),
      make("form", { submit: deal },
        make("h2", "A new game"),
        seats.map(({ node }) => node),
        game.seats > 1 && make("p", "Two or more people pass this device round."),
        make(".row", make(carryOn ? "button" : "button.primary", "Deal"), button("Read the rules", async () => showRules(await rulebook())))),
      saves.length > 0 && [
        make("h2", "For the designer"),
        make("p", `One file holds your ${counted(saves.length, "game")}, with the names, comments and ratings. Nothing is sent until you send it.`),
        isAtRisk && make("p", "This browser will not keep them once the page is closed."),
        make(".row", button("Save the file", handIn)),
      ],
      make(".row", button("Notices", () => openSheet("Notices", make("pre.notices", textOf("NOTICES.txt"))), "quiet")),
    );
    lobby.close();
    lobby.showModal();
  }

  byId("rules").after(button("Menu", open));
  lobby.addEventListener("close", () => isAtTable || lobby.open || lobby.showModal());
  addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());
  byId("timing").after(ending);
  open();
  say("Getting ready…");
  await ready;
  if (!lobby.inert) say("");
}

run().catch((error) => {
  lobby.inert = false;
  say(`The game could not start in this browser. Try a current Chrome, Edge or Firefox. (${error.message})`, true);
});
