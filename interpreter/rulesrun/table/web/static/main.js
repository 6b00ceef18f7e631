// The page's state, and what the viewer can do with it.

import { refusal } from "./answers.js";
import { drawDevice } from "./device.js";
import { drawDock, moveName } from "./dock.js";
import { button, byId, make } from "./dom.js";
import { noteButtons } from "./echoes.js";
import { askComment, drawFeedback } from "./feedback.js";
import { drawFelt } from "./felt.js";
import { light, listen } from "./input.js";
import { keepFocus } from "./keys.js";
import { drawLog } from "./log.js";
import { fly, notePlaces } from "./motion.js";
import { Refused, ask, follow, tell } from "./net.js";
import { askName, confirmRestart, drawNotices, dropPassingNotices } from "./notices.js";
import { drawHeader, toast } from "./panels.js";
import { Picking, wantedBy, waysOf } from "./picking.js";
import { linkRules } from "./rules.js";
import { peek } from "./sheets.js";
import { drawTiming, holdingOf, noteClock, setUpTiming } from "./timing.js";
import { setNames } from "./words.js";

const SWEEP_MS = 1200;
const NO_ANSWER = "The server did not answer.";
const narrow = matchMedia("(max-width: 700px), (max-height: 500px)");
let sweepTimer = 0;

const table = {
  layout: null,
  live: null, // the server's latest state
  scene: null, // the one on show: `live`, or a moment of a finished game
  moment: null,
  seat: null,
  zones: {},
  wanted: new Set(),
  picking: new Picking([]),
  hinted: [],
  isSent: false, // a move has gone, and the table has not moved on yet
  trouble: "",
  bySuit: true,
  get holding() {
    return holdingOf(table);
  },
  get isNarrow() {
    return narrow.matches;
  },
  resort() {
    table.bySuit = !table.bySuit;
    draw();
  },
};

function drawChoices() {
  drawHeader(table);
  drawDock(table, act);
  drawTiming(table);
  light(table);
  document.body.dataset.ticket = table.picking.moves.length ? table.live.ticket : "";
}

function draw(flights = []) {
  const before = flights.length ? notePlaces() : null;
  keepFocus(() => {
    peek(table, null);
    drawNotices(table, act);
    drawDock(table, act);
    drawTiming(table);
    drawFelt(table);
    drawChoices();
    drawLog(table);
  });
  if (before) fly(before, flights);
}

// In play the server holds a trick on the table. In a review, it is left there for a moment before it is cleared.
function show(scene, isStep) {
  const [was, { swept }] = [table.zones, scene];
  clearTimeout(sweepTimer);
  table.scene = scene;
  table.zones = scene.zones;
  table.wanted = wantedBy(scene);
  if (!isStep || !swept || table.moment === null) return draw(isStep ? scene.flights : []);
  const isInPlay = scene.zones[swept.to].some((card) => table.wanted.has(`card ${card.key}`));
  table.zones = { ...scene.zones, [swept.zone]: swept.cards.map((name) => ({ name })) };
  if (!isInPlay) table.zones[swept.to] = was[swept.to];
  draw(scene.flights.filter(([from]) => from !== swept.zone));
  sweepTimer = setTimeout(() => {
    table.zones = scene.zones;
    draw([[swept.zone, swept.to, swept.cards.length]]);
  }, SWEEP_MS);
}

async function receive(state) {
  const was = table.live;
  if (state.deal !== was?.deal) {
    table.layout = await ask("layout");
    table.moment = null;
  }
  Object.assign(table, { live: state, seat: state.seat });
  setNames(state.names);
  noteClock(state);
  drawFeedback(table);
  drawDevice(table);
  noteButtons([...byId("timing").querySelectorAll("button")]);
  if (state.ticket !== was?.ticket) {
    Object.assign(table, { picking: new Picking(waysOf(table.layout, state)), isSent: false, hinted: [] });
    if (byId("sheet").querySelector(".moves")) byId("sheet").close();
    if (byId("toast").className !== "late") toast(null);
    if (was?.seat === state.seat && state.interrupted && state.interrupted !== was.interrupted) toast(state.interrupted, "late");
  }
  if (table.moment === null) show(state, state.deal === was?.deal && state.seat === was.seat && state.logged > was.logged);
  else drawNotices(table, act);
}

// Gives the server's answer, or null once the viewer has been told why there is none.
async function request(what, message) {
  try {
    return await tell(what, message);
  } catch (error) {
    if (error instanceof Refused && error.status !== 409) refusal(table, error.answer);
    else toast(error instanceof Refused ? error.message : NO_ANSWER, "late");
    return null;
  }
}

// Asks about the decision on show, and drops the answer if the table has moved on meanwhile.
async function inquire(what, message = {}) {
  const { ticket } = table.live;
  const answer = await request(what, { ticket, ...message });
  return ticket === table.live.ticket && !table.isSent ? answer : null;
}

const act = {
  select(picking) {
    table.picking = picking;
    toast(null);
    keepFocus(drawChoices);
  },
  advance: (picking) => (picking.settled ? act.send(picking.settled.text) : act.select(picking)),
  cancel: () => act.select(table.picking.fresh()),

  async send(move) {
    const { ticket } = table.live;
    Object.assign(table, { isSent: true, hinted: [] });
    act.select(new Picking([]));
    dropPassingNotices(table, act);
    if ((await request("move", { ticket, move })) || ticket !== table.live.ticket) return;
    Object.assign(table, { isSent: false, picking: new Picking(waysOf(table.layout, table.live)) });
    keepFocus(drawChoices);
  },

  why: (clicks, action) => inquire("why", { clicks, action }),

  async hint() {
    if (!table.picking.moves.length) return;
    toast(make("span.waiting", "Thinking"), "hint");
    const answer = await inquire("hint");
    const move = answer && table.live.moves.find((each) => each.text === answer.move);
    if (!move) return;
    table.hinted = move.picks.flatMap((pick) => pick.clicks);
    act.cancel();
    toast([make("b", "Hint: "), moveName(table, move), " ", button("Play it", () => act.send(move.text), "primary")], "hint");
  },

  async review(moment) {
    const was = table.moment;
    table.moment = moment === null ? null : Math.max(0, Math.min(table.live.moments - 1, moment));
    if (moment === null) return show(table.live, false);
    const wanted = table.moment;
    const scene = await ask(`review?moment=${wanted}`).catch(() => toast(NO_ANSWER, "late"));
    if (scene && wanted === table.moment) show({ ...table.live, ...scene }, was !== null && wanted === was + 1);
  },

  undo: () => table.live && table.seat !== null && request("undo", { ticket: table.live.ticket }),
  passing: (on) => request("passing", { on }),
  wait: () => request("wait"),
  goOn: () => request("go", { ticket: table.live.ticket }),
  fillSeats: (seat = null) => request("fill", { seat }),
  restart() {
    const { deal } = table.live;
    confirmRestart(table, () => request("restart", { deal }));
  },
  rate: (message) => request("rate", message),
  // Gives the reason if the comment is not kept, and whether that is because its moment is no longer known.
  comment: (message) => tell("comment", message).then(() => ({}),
    (error) => ({ refused: error instanceof Refused ? error.message : NO_ANSWER, isStale: error.status === 409 })),
  // Gives the reason if the name is not taken.
  rename: (name) => tell("name", { name }).then(() => "", (error) => (error instanceof Refused ? error.message : NO_ANSWER)),
};

linkRules();
byId("rename").onclick = () => askName(table, act);
byId("comment").onclick = () => askComment(table, act);
listen(table, act);
setUpTiming(table, act);
addEventListener("resize", () => table.scene && draw());
follow(receive, (trouble) => {
  table.trouble = trouble;
  drawNotices(table, act);
});
