// Starts the studio, and shows the gallery or the game that the address names.

import { closeGame, openGame } from "./bench.js";
import { byId, fill } from "./dom.js";
import { showGallery } from "./gallery.js";
import { connect } from "./link.js";
import { reasonOf, say } from "./talk.js";

function show(id) {
  for (const each of ["splash", "gallery", "bench"]) byId(each).hidden = each !== id;
}

function tell(sentence) {
  fill(byId("starting"), sentence);
  show("splash");
}

async function follow() {
  const asked = new URLSearchParams(location.hash.slice(1));
  await closeGame();
  if (asked.has("game")) {
    try {
      return await openGame(asked.get("game"), () => show("bench"));
    } catch (error) {
      if (error.status === undefined) throw error;
      await closeGame();
      say(reasonOf(error));
    }
  }
  history.replaceState(null, "", location.pathname);
  document.title = "rulesrun studio";
  await showGallery(asked.get("copy"));
  show("gallery");
}

tell("Starting…");
let followed = connect(tell);
const onward = () => (followed = followed.then(follow).catch((error) => tell(`The studio cannot go on. ${error.message}`)));
addEventListener("hashchange", onward);
onward();
