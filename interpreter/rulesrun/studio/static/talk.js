// Passing messages, questions, and files that go in and out.

import { button, byId, fill, make } from "./dom.js";

let timer = 0;

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const lastPart = (name) => name.split("/").pop();
export const stemOf = (name) => lastPart(name).replace(/\.\w+$/, "");

export function say(sentence) {
  const toast = byId("toast");
  clearTimeout(timer);
  fill(toast, sentence);
  toast.hidden = false;
  timer = setTimeout(() => (toast.hidden = true), 4000 + 50 * sentence.length);
}

// What a refusal says, with the first mistake in the rules if that is its cause.
export function reasonOf(error) {
  const [first] = error.answer?.problems ?? [];
  return first ? `${lastPart(first.file)}, line ${first.line}: ${first.message}.` : error.message;
}

// A handler whose failure is told to the user.
export const telling = (work) => async (...given) => {
  try {
    await work(...given);
  } catch (error) {
    if (error.status === undefined) throw error;
    say(reasonOf(error));
  }
};

// Gives whether the button labelled `yes` was pressed.
export function agrees(title, yes, ...parts) {
  const answers = make(".answers", button("Cancel", () => dialog.close(), "quiet"), make("button.primary", { value: "yes" }, yes));
  const dialog = make("dialog", { "aria-label": title }, make("form", { method: "dialog" }, make("h2", title), parts, answers));
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input")?.select();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }));
}

export function download(name, content, type = "application/octet-stream") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(Object.assign(new Error(`Cannot read ${file.name}. If it is a folder, use “Open a folder”.`), { status: 422 }));
    reader.readAsDataURL(file);
  });

// Each file's bytes as base64, by its path.
export const contentsOf = async (files) =>
  Object.fromEntries(await Promise.all([...files].map(async (file) => [file.webkitRelativePath || file.name, await base64Of(file)])));

// Calls `take` with the files that the user picks.
export function pickFiles(take, { isFolder = false } = {}) {
  const input = Object.assign(make("input", { type: "file" }), { multiple: true, webkitdirectory: isFolder });
  input.onchange = () => input.files.length && take([...input.files]);
  input.click();
}

export const choice = (label, options, change) =>
  make("label", label, " ", make("select", { change }, Object.entries(options).map(([value, text]) => new Option(text, value))));
