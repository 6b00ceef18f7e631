// Commenting on a moment, and rating the game at its end. Neither is shown to another player.

import { button, byId, fill, make } from "./dom.js";
import { toast } from "./panels.js";
import { openSheet } from "./sheets.js";

const LONGEST_COMMENT = 1000;
const RATINGS = ["Poor", "Weak", "Fair", "Good", "Great"];
const drafts = new Map(); // by seat, so that closing the box loses nothing and passing the device shows nothing
let writer = null; // the seat whose box is open

// The comment is about what is on show now, however far play goes on while it is written.
export function askComment(table, act) {
  const { seat, moment, live: { ticket, over } } = table;
  const typed = make("textarea", { "aria-label": "Your comment", maxlength: `${LONGEST_COMMENT}`, rows: "4" });
  const fault = make("p.fault", { role: "alert" });
  const save = make("button.primary", "Save");
  Object.assign(typed, { value: drafts.get(seat) ?? "", autofocus: true, oninput: () => drafts.set(seat, typed.value) });
  let about = { ticket, moment };
  const submit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    const { refused, isStale } = await act.comment({ ...about, text: typed.value });
    save.disabled = false;
    if (isStale) about = { ticket: table.live.ticket, moment: table.moment };
    if (refused) return fill(fault, refused, isStale && " Save again to keep it with the table as it is now.");
    drafts.delete(seat);
    byId("sheet").close();
    toast("Your comment is kept with the game.", "kept");
  };
  const form = make("form.comment", { submit }, typed, save);
  typed.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && form.requestSubmit());
  writer = seat;
  openSheet(
    over && moment === null ? "Comment on the game" : "Comment on this moment",
    make("p", "The designer gets it with the table as you see it. Other players do not."),
    form,
    fault,
  );
}

export function drawFeedback({ seat }) {
  byId("comment").hidden = seat === null;
  const form = byId("sheet").querySelector(".comment");
  if (!form || seat === writer) return;
  form.remove();
  byId("sheet").close();
}

export function ratingButtons(table, act) {
  const { ticket, rating } = table.live;
  if (table.seat === null) return null;
  const stars = RATINGS.map((word, at) => {
    const star = button(at < rating ? "★" : "☆", () => act.rate({ ticket, rating: at + 1 }), "star");
    return Object.assign(star, { id: `rate-${at + 1}`, title: word, ariaLabel: `${at + 1} of ${RATINGS.length}: ${word}`, ariaPressed: at + 1 === rating });
  });
  const name = { role: "group", "aria-label": "Rate the game" };
  return make(".group.rating", name, make("span", rating ? "Your rating" : "Rate it"), make("", stars), rating && button("Say why", () => askComment(table, act), "link"));
}
