// Messages over HTTP. The page's own path is the studio's secret.

import { AWAY } from "./link.js";

const GONE = { status: AWAY, body: { error: "The studio’s server does not answer." } };

async function ask(path, message, onProgress) {
  try {
    const reply = await fetch(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(message) });
    if (reply.status === 403) return GONE; // another run has the port, and its own link
    if (!reply.ok) return { status: reply.status, body: await reply.json() };
    for await (const line of linesOf(reply)) {
      if (line.status) return line;
      onProgress(line.progress);
    }
  } catch (error) {
    if (!["TypeError", "SyntaxError", "AbortError"].includes(error.name)) throw error;
  }
  return GONE;
}

async function* linesOf(reply) {
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// A request to stop could overtake the study itself, so it is made again at each word of progress.
function study(path, message, onProgress) {
  let isStopped = false;
  const stop = () => {
    isStopped = true;
    ask("studies/stop", { task: message.task });
  };
  return { done: ask(path, message, (progress) => (isStopped ? stop() : onProgress(progress))), stop };
}

export const connect = () => ({ ask, study });
