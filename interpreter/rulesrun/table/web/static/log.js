// The game so far, in the side panel and for screen readers.

import { byId, make } from "./dom.js";
import { spoken, worded } from "./sentences.js";
import { seatHue } from "./words.js";

const MOST_SPOKEN = 12; // lines at once

export function drawLog({ layout, scene }) {
  const log = byId("log");
  const first = scene.logged - scene.events.length;
  const follows = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const rows = new Map([...log.children].map((row) => [row.dataset.line, row]));
  const news = [];
  const lines = scene.events.flatMap(({ kind, seat, sentence }, at) => {
    const isEcho = kind === "pause" && scene.events[at - 1]?.kind === "say";
    if (!sentence.length || kind === "next" || isEcho) return [];
    const text = spoken(layout, sentence);
    const id = `${first + at} ${text}`;
    if (rows.has(id)) return [rows.get(id)];
    news.push(text);
    return [make(`li.${kind}`, { "data-line": id, "--seat": kind === "move" ? seatHue(seat) : null }, worded(layout, sentence))];
  });
  const kept = new Set(lines);
  for (const row of rows.values()) if (!kept.has(row)) row.remove();
  if (log.firstChild === lines[0]) log.append(...lines.filter((row) => !row.isConnected));
  else log.replaceChildren(...lines);
  if (follows) log.scrollTop = log.scrollHeight;
  announce(news.slice(-MOST_SPOKEN));
}

// The log may be folded away, so what is new also goes to a live region that is always there.
function announce(lines) {
  const region = byId("news");
  region.append(...lines.map((line) => make("p", line)));
  while (region.children.length > 2 * MOST_SPOKEN) region.firstChild.remove();
}
