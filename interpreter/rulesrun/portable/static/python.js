// Starts rulesrun's Python in a worker, and carries messages to it.

import { storage } from "./storage.js";

const ENDED = { status: 499, body: { error: "That was stopped." } };
const SETTLING_MS = 5000; // after a start, before the worker spends time on bytecode
const bytecode = storage("rulesrun-bytecode");

export const inflated = async (gzipped) =>
  new Uint8Array(await new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());

// `read` gives the bytes of one of the files of `portable/parts.py`. Any number of workers can start from the result.
export async function partsFrom(read) {
  const manifest = JSON.parse(new TextDecoder().decode(await read("manifest.json")));
  const entries = await Promise.all(manifest.parts.map(async (name) => [name, await inflated(await read(`${name}.bin`))]));
  const parts = { manifest, files: Object.fromEntries(entries) };
  const kept = manifest.isCompiled ? null : await bytecode.get(manifest.modules[0]).catch(() => null);
  if (kept?.digest === manifest.digest) useBytecode(parts, kept.archives);
  return parts;
}

export function partsAt(folder, onProgress = () => {}) {
  onProgress("Loading Python…");
  return partsFrom(async (name) => {
    const reply = await fetch(folder + name, { cache: "no-cache" });
    if (!reply.ok) throw new Error(`The site has no ${folder}${name}.`);
    return reply.arrayBuffer();
  });
}

function useBytecode(parts, archives) {
  Object.assign(parts.files, archives);
  parts.manifest.isCompiled = true;
}

// One copy is kept for each kind of page, so what is stored does not grow.
async function keepBytecode(parts, send) {
  const { manifest } = parts;
  if (parts.isCompiling || manifest.isCompiled) return;
  parts.isCompiling = true;
  const archives = await send({ kind: "bytecode" }).catch(() => ENDED);
  parts.isCompiling = false;
  if (archives === ENDED) return;
  useBytecode(parts, archives);
  await bytecode.put(manifest.modules[0], { digest: manifest.digest, archives }).catch(() => {});
}

// Each ask reaches `answer` in the Python `module`, and gives `{status, body}`.
export async function startPython({ parts, module, onProgress = () => {} }) {
  onProgress("Starting Python…");
  const source = new TextDecoder().decode(parts.files["worker.js"]);
  // A page that was opened from a file cannot start a module worker from a `blob:` address.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  const waiting = new Map();
  let [count, isEnded] = [0, false];

  const send = (job, progress) =>
    new Promise((resolve, reject) => {
      if (isEnded) return resolve(ENDED);
      waiting.set(++count, { resolve, reject, progress });
      worker.postMessage({ ...job, id: count });
    });
  worker.onmessage = ({ data: { id, progress, result, error } }) => {
    const asker = waiting.get(id);
    if (progress !== undefined) return asker?.progress?.(JSON.parse(progress));
    waiting.delete(id);
    if (error === undefined) asker?.resolve(result);
    else asker?.reject(new Error(error));
  };
  worker.onerror = ({ message }) => {
    for (const { reject } of waiting.values()) reject(new Error(message ?? "The worker could not start."));
    waiting.clear();
  };

  await send({ kind: "start", files: parts.files, manifest: parts.manifest, module });
  setTimeout(() => keepBytecode(parts, send), SETTLING_MS);
  return {
    ask: (path, message = null, progress = undefined) =>
      send({ kind: "ask", path, message: JSON.stringify(message) }, progress)
        .catch((error) => ({ status: 500, body: { error: error.message } })),
    heapBytes: () => send({ kind: "heapBytes" }),
    end() {
      isEnded = true;
      worker.terminate();
      for (const { resolve } of waiting.values()) resolve(ENDED);
      waiting.clear();
    },
  };
}
