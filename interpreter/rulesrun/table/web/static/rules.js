// The rulebook: a page of its own where a server gives it an address, and otherwise a sheet over the table.

import { byId, make } from "./dom.js";
import { addressOf, ask } from "./net.js";
import { openSheet } from "./sheets.js";

export function linkRules() {
  const link = byId("rules");
  link.href = addressOf("rules") ?? "#";
  if (addressOf("rules")) return;
  link.onclick = async (event) => {
    event.preventDefault();
    showRules((await ask("rules")).html);
  };
}

export function showRules(html) {
  const address = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  const frame = make("iframe.rules", { title: "The rules", src: address });
  frame.setAttribute("sandbox", "");
  openSheet("Rules", frame);
}
