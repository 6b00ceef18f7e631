// What a tab remembers of a game through a reload. Nothing is lost that cannot be made again.

import { keyFor } from "./link.js";

export function remembered(game, what) {
  const key = keyFor(game.file, what);
  return {
    get() {
      try {
        return JSON.parse(sessionStorage.getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        sessionStorage.removeItem(key);
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // It is too big, or the browser keeps nothing.
      }
    },
  };
}
