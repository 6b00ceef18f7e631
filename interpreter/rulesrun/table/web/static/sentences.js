// Drawing the server's sentences. Their parts are text, or things that they name: { kind, word, text }.

import { withIcons } from "./cards.js";
import { cardChip, cardName, faceOf } from "./words.js";

const isCard = (layout, part) => part.kind === "card" && faceOf(layout, part.word) !== null;

export const worded = (layout, parts) =>
  parts.map((part) => (isCard(layout, part) ? cardChip(layout, part.word) : withIcons(layout, part.text ?? part)));

export const spoken = (layout, parts) =>
  parts.map((part) => (isCard(layout, part) ? cardName(layout, part.word) : part.text ?? part)).join("");
