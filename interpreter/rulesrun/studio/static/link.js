// The way to rulesrun's Python: a server on this machine, or workers in this page.

export class Refused extends Error {
  constructor(status, answer) {
    super(answer.error);
    Object.assign(this, { status, answer });
  }
}

export const AWAY = 0; // the status when the server does not answer, or no longer knows this link
export const STOPPED = 499;
// It stands for a served studio's folder, and a static studio has none.
const { place } = document.documentElement.dataset;
export const isStatic = !place;
export const keyFor = (...parts) => JSON.stringify(["rulesrun", place || new URL(".", location).pathname, ...parts]);

let carrier;
let studies = 0;

export async function connect(onProgress) {
  carrier = await (await import(isStatic ? "./workers.js" : "./served.js")).connect(onProgress);
}

function bodyOf({ status, body }) {
  if (status !== 200) throw new Refused(status, body);
  return body;
}

export const ask = async (path, message = {}) => bodyOf(await carrier.ask(path, message));

// Starts long work. After `stop`, `done` gives a report of what had finished, or is refused as STOPPED.
export function study(name, message, onProgress = () => {}) {
  const task = `${Math.random()} ${++studies}`;
  const { done, stop } = carrier.study(`studies/${name}`, { ...message, task }, onProgress);
  return { done: done.then(bodyOf), stop };
}

// Only a static studio removes games.
export const removeFolder = (folder) => carrier.removeFolder(folder);
