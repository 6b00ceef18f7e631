// What the panels are built from.

import { reveal } from "./desk.js";
import { button, fill, make } from "./dom.js";
import { STOPPED, study } from "./link.js";
import { problemRow } from "./problems.js";
import { capital } from "./talk.js";

const MOST_PROBLEMS = 3;
const IN_FRAME = `
  [data-line] { color: light-dark(#1456b8, #79aefc); text-decoration: underline dotted; cursor: pointer; }
  button.added { margin: .3rem .5rem .3rem 0; padding: .35rem .8rem; border: 1px solid #8888; border-radius: 7px; background: Canvas; color: CanvasText; font: 600 .875rem system-ui, sans-serif; cursor: pointer; }`;

export const invitation = (title, ...parts) => make(".empty", make("h2", title), parts.map((part) => (typeof part === "string" ? make("p", part) : part)));

// The strip under a panel's tools: why something failed, or that what is shown is out of date.
export class Remark {
  element = make(".remark", { role: "status" });

  say(...parts) {
    this.element.className = "remark";
    fill(this.element, parts);
  }

  refuse(error, more = "") {
    if (error.status === undefined) throw error;
    const problems = error.answer.problems?.slice(0, MOST_PROBLEMS) ?? [];
    this.say(make("p", `${error.message} ${more}`), problems.length > 0 && make("ul.problems", problems.map((each) => problemRow(each, reveal))));
    this.element.classList.toggle("bad", error.status !== STOPPED);
  }
}

// Runs one study at a time, with its progress and a button that stops it.
export class Meter {
  #label = make("span");
  #bar = make("progress", { "aria-label": "Progress" });
  #stop = button("Stop", () => this.stop());
  #running = null;
  element = make(".meter", { hidden: "hidden" }, this.#label, this.#bar, this.#stop);

  async run(name, message, onEarly) {
    this.stop();
    this.#draw({ label: "getting ready" });
    const running = (this.#running = study(name, message, (progress) => {
      if (running === this.#running) progress.early ? onEarly(progress.early) : this.#draw(progress);
    }));
    [this.element.hidden, this.#stop.disabled] = [false, false];
    return running.done.finally(() => {
      if (running === this.#running) [this.#running, this.element.hidden] = [null, true];
    });
  }

  stop() {
    this.#running?.stop();
    this.#stop.disabled = true;
    this.#draw({ label: "stopping" });
  }

  #draw({ label, done, planned, isGames }) {
    const count = isGames ? `${done.toLocaleString("en")} of ${planned.toLocaleString("en")} games` : `${Math.floor((100 * done) / planned)}%`;
    fill(this.#label, capital(label), planned ? `: ${count}` : "…");
    if (planned) Object.assign(this.#bar, { max: planned, value: done });
    else this.#bar.removeAttribute("value");
  }
}

// Shows a page that rulesrun has made. Each has a policy of its own, by which it fetches nothing and runs no text of a game.
export class Viewer {
  element = make(".viewer");
  html = null;
  #frame = null;
  #title;

  constructor(title, ...placeholder) {
    this.#title = title;
    fill(this.element, placeholder);
  }

  // The new page takes the old one's place once it has loaded, scrolled as far. `dress` may add to its document.
  async show(html, dress = () => {}) {
    if (html === this.html) return;
    this.html = html;
    const frame = make("iframe.loading", { title: this.#title, srcdoc: html });
    await new Promise((loaded) => {
      frame.onload = loaded;
      this.element.append(frame);
    });
    if (html !== this.html) return frame.remove();
    const [page, old] = [frame.contentDocument, this.#frame?.contentDocument];
    dress(page);
    connect(page);
    old?.querySelectorAll("details").forEach(({ open }, at) => page.querySelectorAll("details")[at]?.toggleAttribute("open", open));
    frame.contentWindow.scrollTo(0, old?.defaultView.scrollY ?? 0);
    for (const child of [...this.element.children]) if (!child.classList.contains("loading")) child.remove();
    frame.classList.remove("loading");
    this.#frame = frame;
  }

  print() {
    this.#frame?.contentWindow.print();
  }
}

// Whatever has `data-line` opens that line. A link within the page would otherwise lead to the studio's own address.
function connect(page) {
  page.head.append(make("style", IN_FRAME));
  for (const node of page.querySelectorAll("[data-line]")) {
    const open = () => reveal({ file: node.dataset.file, line: Number(node.dataset.line) });
    node.setAttribute("role", "link");
    node.setAttribute("tabindex", "0");
    node.addEventListener("click", open);
    node.addEventListener("keyup", ({ key }) => key === "Enter" && open());
  }
  page.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link) return;
    event.preventDefault();
    const target = page.getElementById(decodeURIComponent(link.hash.slice(1)));
    for (let fold = target?.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
    target?.scrollIntoView();
  });
}
