// Whether the work is saved, and if not, what is in the way and what can be done.

import { button, byId, fill, make } from "./dom.js";
import { isStatic } from "./link.js";
import { download, lastPart, telling } from "./talk.js";
import { isText } from "./texts.js";

let drawn = "";

export function drawNotices({ texts, outline }) {
  const files = [...texts.files];
  const notices = files.map(([name, file]) => noticeOf(texts, name, file, outline.files.includes(name))).filter(Boolean);
  if (texts.isAway) notices.unshift(awayNotice(files.filter(([, file]) => file.isDirty)));
  const isDirty = files.some(([, file]) => file.isDirty);
  const state = !isDirty ? "saved" : notices.length ? "unsaved" : "saving";
  byId("saving").className = state;
  byId("saving").textContent = { saved: isStatic ? "Saved in this browser" : "Saved", saving: "Saving…", unsaved: "Not saved" }[state];
  const now = notices.map((notice) => notice.textContent).join();
  if (now !== drawn) fill(byId("notices"), notices);
  drawn = now;
}

const copyButton = (name, file) => button(`Download ${lastPart(name)}`, () => download(lastPart(name), file.text));

function awayNotice(dirty) {
  const isKept = dirty.every(([, file]) => file.isDrafted);
  const edit = isKept ? " Your edit is kept in this browser, and is saved when you open the game there." : " This browser cannot keep your edit, so download it.";
  const words = `The studio’s server has stopped. Start it again, and open its new link.${dirty.length ? edit : ""}`;
  return make(".notice.bad", make("p", words), dirty.map(([name, file]) => copyButton(name, file)));
}

function noticeOf(texts, name, file, isUsed) {
  const settle = (label, mine) => button(label, telling(() => texts.settle(name, mine)));
  if (file.isInConflict) {
    const words = `${lastPart(name)} was changed elsewhere while you were editing it. Whichever you keep, the other goes in a file beside it.`;
    return make(".notice", make("p", words), settle("Keep mine", true), settle("Keep the other", false));
  }
  if (texts.isAway) return null;
  if (file.trouble) return make(".notice.bad", make("p", `${file.trouble} The studio keeps trying.`), copyButton(name, file));
  if (file.version !== null || !isUsed) return null;
  return make(".notice", make("p", `${lastPart(name)} has been moved or removed.`), isText(name) && settle("Save it again", true));
}
