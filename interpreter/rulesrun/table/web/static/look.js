// The faces that the server has drawn: their styles, their pictures and a designer's own fronts.

import { addressOf, ask } from "./net.js";

const FACES = new CSSStyleSheet();
const sheets = new Map(); // of designers' fronts, by their text
let worn = null;
let parsed = new Map();

// Gives the page the styles and the pictures of this layout's cards. A picture is fetched when it is first shown.
export function wear({ look }) {
  if (worn === look) return;
  [worn, parsed] = [look, new Map()];
  FACES.replaceSync(`${look.css} :root { --tall: ${5 * look.shape}em; }`);
  addPictures(look, FACES.cssRules[FACES.cssRules.length - 1].style).catch(console.error);
  if (!document.adoptedStyleSheets.includes(FACES)) document.adoptedStyleSheets = [...document.adoptedStyleSheets, FACES];
}

// Without a server they come one by one, so that they never hold up a move.
async function addPictures(look, style) {
  for (const name of look.pictures) {
    const address = addressOf(`art?name=${name}`) ?? (await ask(`art?name=${name}`)).address;
    if (worn !== look) return;
    if (address) style.setProperty(`--art-${name}`, `url("${address}")`);
  }
}

// A fresh copy of some of `layout.look`. The server has escaped the ruleset's words and sanitised its template.
export function copyOf(layout, html) {
  wear(layout);
  if (!parsed.has(html)) {
    const holder = document.createElement("template");
    holder.innerHTML = html;
    parsed.set(html, holder.content);
  }
  const copy = document.importNode(parsed.get(html), true);
  applyStyles(copy);
  return copy.firstChild;
}

// The page's policy forbids `style` attributes, so they come under another name.
function applyStyles(root) {
  for (const node of root.querySelectorAll("[data-style]")) node.style.cssText = node.dataset.style;
}

// A designer's front keeps its styles to itself, in a shadow root. A printed sheet gets that from its markup alone.
customElements.define("card-front", class extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    const [style, body] = this.firstChild.content.children;
    if (!sheets.has(style.textContent)) {
      sheets.set(style.textContent, new CSSStyleSheet());
      sheets.get(style.textContent).replaceSync(style.textContent);
    }
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheets.get(style.textContent)];
    shadow.append(document.importNode(body, true));
    applyStyles(shadow);
  }
});

// The parts of a text, with each `:name:` of an icon drawn as that icon.
export function withIcons(layout, text) {
  const icons = new Map(layout.look.icons);
  if (!icons.size) return [text];
  const pieces = text.split(new RegExp(`:(${[...icons.keys()].join("|")}):`));
  return pieces.map((piece, at) => (at % 2 ? copyOf(layout, icons.get(piece)) : piece));
}
