// A worker with Pyodide in it, started from the parts that the page hands over. It fetches nothing.

const ALIGNMENT = 64;
const ROOTS = { "python_stdlib.zip": "/lib/python314.zip", "app.zip": "/app" };
let started;

async function start({ files, manifest, module }) {
  const scriptOf = async (name) =>
    import(new FileReaderSync().readAsDataURL(new Blob([files[name]], { type: "text/javascript" })));
  self.fetch = async (url) =>
    new Response(files[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(scriptOf));
  const python = await loadPyodide({
    indexURL: "inline://pyodide/",
    createPyodideModule: core.default,
    lockFileContents: manifest.lock,
    env: { XDG_CACHE_HOME: "/cache" },
  });
  python.registerJsModule("worker", kernelHost(python._module)); // `_module` is not public, so the version is pinned
  python.unpackArchive(files["app.zip"].slice(), "zip", { extractDir: "/app" });
  python.unpackArchive(files["cache.zip"].slice(), "zip", { extractDir: "/cache" });
  python.runPython("import sys; sys.path.insert(0, '/app'); sys.dont_write_bytecode = True");
  const archives = manifest.isCompiled ? {} : Object.fromEntries(Object.keys(ROOTS).map((name) => [name, files[name]]));
  for (const name of Object.keys(files)) delete files[name];
  return { python, archives, manifest, answer: python.pyimport("rulesrun.portable.answering").answerer(module) };
}

// What `engine/runtime/browser.py` calls. Each instance of the kernel lives in a block of Pyodide's own heap.
function kernelHost(heap) {
  return {
    compile: (bytes) => new WebAssembly.Module(bytes),
    instantiate(module, size, tables) {
      const block = heap._malloc(size + tables.length + 2 * ALIGNMENT) >>> 0;
      if (!block) return undefined;
      const base = block + ALIGNMENT - (block % ALIGNMENT);
      clear(new Int32Array(heap.memory.buffer, base, size / 4));
      new Uint8Array(heap.memory.buffer).set(tables, base + size);
      const { exports } = new WebAssembly.Instance(module, { host: { memory: heap.memory, base } });
      const run = (entry) => {
        try {
          exports[entry]();
          return "";
        } catch (error) {
          return error instanceof WebAssembly.RuntimeError ? "trap" : "stack";
        }
      };
      return { base, run, free: () => heap._free(block) };
    },
  };
}

// Pages that are zero already are only read, so they take no memory.
function clear(cells) {
  for (let at = 0; at < cells.length; at++) if (cells[at]) cells[at] = 0;
}

const jobs = {
  async start(job) {
    started = start(job);
    await started;
  },
  async ask({ id, path, message }) {
    const { answer } = await started;
    return JSON.parse(await answer(path, message, (progress) => postMessage({ id, progress })));
  },
  async bytecode() {
    const { python, archives, manifest } = await started;
    const { compiled } = python.pyimport("rulesrun.portable.bytecode");
    for (const [name, root] of Object.entries(ROOTS)) {
      const made = await compiled(python.toPy(archives[name]), root, python.toPy(manifest.modules));
      archives[name] = made.toJs();
      made.destroy();
    }
    return archives;
  },
  heapBytes: async () => (await started).python._module.memory.buffer.byteLength,
};

self.onmessage = async ({ data: job }) => {
  try {
    postMessage({ id: job.id, result: await jobs[job.kind](job) });
  } catch (error) {
    postMessage({ id: job.id, error: String(error?.message ?? error) });
  }
};
