// Edits that are not yet saved, kept in the browser at each keystroke so that they outlive the tab and the server.

import { keyFor } from "./link.js";

const TAB = `${Math.random()}`;
const startOf = (name) => keyFor("draft", name).slice(0, -1);

// Gives whether the browser took it.
export function keepDraft(name, draft) {
  try {
    localStorage.setItem(keyFor("draft", name, TAB), JSON.stringify({ ...draft, at: Date.now() }));
    return true;
  } catch {
    return false;
  }
}

export function dropDraft(name, key = keyFor("draft", name, TAB)) {
  try {
    localStorage.removeItem(key);
  } catch {
    // A browser that keeps nothing has none.
  }
}

// Those that any tab has left of this file, the latest first. Each has its `key`.
export function draftsOf(name) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${startOf(name)},`));
    return keys.map((key) => ({ ...JSON.parse(localStorage.getItem(key)), key })).sort((one, other) => other.at - one.at);
  } catch {
    return [];
  }
}
