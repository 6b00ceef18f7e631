// The lines above the table: who is missing, what the host has done, and what is wrong.

import { button, byId, fill, make } from "./dom.js";
import { openSheet } from "./sheets.js";
import { listed, seatKey, seatName } from "./words.js";

export const LONGEST_NAME = 16;
let drawn = "";
let newsRead = null; // news from before the page was opened is not news
let isNameWanted = true;

// Called when the viewer moves, by which time they have seen what there was to see.
export function dropPassingNotices(table, act) {
  [newsRead, isNameWanted] = [table.live.news.number, false];
  drawNotices(table, act);
}

export function drawNotices(table, act) {
  const { live, trouble } = table;
  const { absent = [], gone = [], seats = [], seat = null, names, news, host, revision, fault, over } = live ?? {};
  newsRead ??= news?.number ?? null;
  const hasCompany = seats.filter((sitter) => sitter === "human").length > 1;
  const asksName = isNameWanted && seat !== null && hasCompany && !over && names[seat] === seatKey(seat);
  const isNews = news?.text && news.number !== newsRead;
  const now = JSON.stringify([trouble, absent, gone, names, isNews && news, asksName, host, revision, fault, over]);
  if (now === drawn) return;
  drawn = now;

  const dismiss = (label) => button(label, () => dropPassingNotices(table, act), "quiet");
  const theyHave = (some) => `${listed(some.map(seatName))} ${some.length > 1 ? "have" : "has"}`;
  const away = [...gone.keys()].filter((each) => gone[each]);
  const replace = (each) => button(`${away.length > 1 ? "Bot" : "Let a bot play"} for ${seatName(each)}`, () => act.fillSeats(each));
  fill(
    byId("notices"),
    trouble && make(".notice.bad", trouble),
    fault && make(".notice.bad", fault, host && button("Deal again", act.restart)),
    isNews && make(".notice.news", news.text, dismiss("OK")),
    !over && absent.length > 0 && make(".notice", `${theyHave(absent)} not joined yet.`, host && button("Let bots play", () => act.fillSeats())),
    !over && away.length > 0 && make(".notice.gone", `${theyHave(away)} gone.`, host && away.map(replace)),
    asksName && make(".notice", `You are ${seatKey(seat)}.`, button("Give a name", () => askName(table, act)), dismiss("Later")),
    revision?.errors && make(".notice.bad", "The rules have changed, and have errors. This game goes on by the old ones.",
      make("pre", revision.errors)),
    revision?.errors === "" && make(".notice", "The rules have changed.", button("Restart on the new rules", act.restart)),
  );
  byId("rename").hidden = seat === null;
  if (seat !== null) fill(byId("rename"), `You are ${seatName(seat)}. Change name`);
}

export function askName({ live: { names, seat } }, act) {
  const typed = make("input", { "aria-label": "Your name", maxlength: `${LONGEST_NAME}`, autocomplete: "nickname" });
  const fault = make("p.fault", { role: "alert" });
  Object.assign(typed, { value: names[seat] === seatKey(seat) ? "" : names[seat], autofocus: true });
  const submit = async (event) => {
    event.preventDefault();
    const refused = await act.rename(typed.value);
    if (refused) fill(fault, refused);
    else byId("sheet").close();
  };
  const form = make("form.answers", { submit }, typed, make("button.primary", "Save"));
  openSheet("Your name", make("p", "Everyone sees it on the table and in the log."), form, fault);
}

// Only a finished game with nobody else at it is replaced without a question.
export function confirmRestart({ live: { over, seats } }, restart) {
  const hasCompany = seats.filter((sitter) => sitter === "human").length > 1;
  if (over && !hasCompany) return restart();
  const closing = (then) => () => {
    byId("sheet").close();
    then?.();
  };
  const keep = button(over ? "Not yet" : "Keep playing", closing());
  keep.autofocus = true;
  openSheet(
    "Start a new game?",
    make("p", over ? "This clears the table for everyone." : "This ends the game in progress for everyone.",
      " It stays in its saved file, and the links stay the same."),
    make(".answers", keep, button("Start a new game", closing(restart), "primary")),
  );
}
