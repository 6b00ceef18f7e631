// The games that have been played from this file: the latest save of each, kept in the browser where it allows.

import { storage } from "./storage.js";

// `onLoss` is called when a save could not be kept, and so lasts only as long as the page.
export async function gamesOf({ digest }, onLoss) {
  const kept = storage(`rulesrun-games-${digest}`);
  const entries = new Map((await kept.all().catch(() => [])).map((entry) => [entry.saved.id, entry]));
  return {
    all: () => [...entries.values()].sort((one, other) => one.begun - other.begun).map(({ saved }) => saved),
    keep(saved) {
      const entry = { begun: entries.get(saved.id)?.begun ?? Date.now(), saved };
      entries.set(saved.id, entry);
      kept.put(saved.id, entry).catch(onLoss);
    },
  };
}

export function download(name, text) {
  const link = document.createElement("a");
  Object.assign(link, { href: URL.createObjectURL(new Blob([text], { type: "application/json" })), download: name });
  link.click();
}
