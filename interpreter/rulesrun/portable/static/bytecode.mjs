// node bytecode.mjs FOLDER: rewrites the folder's two archives of Python, with bytecode from Pyodide's own compiler.

import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const ROOTS = { "python_stdlib.zip": "/lib/python314.zip", "app.zip": "/app" };
const folder = process.argv[2];
const read = (name) => new Uint8Array(readFileSync(join(folder, name)));
const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));

const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: folder + sep, lockFileContents: manifest.lock, env: { PYTHONNODEBUGRANGES: "1" } });
python.registerJsModule("worker", {});
python.unpackArchive(read("app.zip"), "zip", { extractDir: "/app" });
python.runPython("import sys; sys.path.insert(0, '/app'); sys.dont_write_bytecode = True");
const { compiled } = python.pyimport("rulesrun.portable.bytecode");
for (const [name, root] of Object.entries(ROOTS)) {
  const made = await compiled(python.toPy(read(name)), root, python.toPy(manifest.modules));
  writeFileSync(join(folder, name), made.toJs());
}
