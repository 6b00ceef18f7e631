// What an exported file carries. Each part is the text of a <template>.

import { inflated, partsFrom } from "./python.js";

export const textOf = (name) => document.getElementById(name)?.content.textContent;

// A file that was cut short on its way lacks its last element.
export const isWhole = () => textOf("whole") !== undefined;

function takeBytes(name) {
  const letters = atob(textOf(name));
  document.getElementById(name).remove();
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

export const takePython = () => partsFrom(takeBytes);

let rules;
export const rulebook = () => (rules ??= inflated(takeBytes("rules.bin")).then((bytes) => new TextDecoder().decode(bytes)));
