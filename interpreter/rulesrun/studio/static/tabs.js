// A row of tabs, of which one is chosen. The arrow keys move along it.

import { fill, make } from "./dom.js";

// `tabs` are [key, label] pairs.
export function drawTabs(row, tabs, chosen, choose) {
  const hadFocus = row.contains(document.activeElement);
  const tab = ([key, label], at) => {
    const keydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step) choose(tabs.at((at + step) % tabs.length)[0]);
    };
    const isChosen = key === chosen;
    return make("button", { role: "tab", "aria-selected": `${isChosen}`, tabindex: isChosen ? "0" : "-1", click: () => choose(key), keydown }, label);
  };
  fill(row, tabs.map(tab));
  if (hadFocus) row.querySelector("[aria-selected=true]")?.focus();
}
