// Writes the studio's copy of CodeMirror, and the licences of all that is in it: `npm ci && npm run build`.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const STATIC = "../../interpreter/rulesrun/studio/static";

const { metafile } = await build({
  entryPoints: ["index.js"],
  outfile: `${STATIC}/codemirror.js`,
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  banner: { js: "// CodeMirror, built by tools/codemirror. Versions and licences are in codemirror-licences.txt." },
});

const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const notices = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `== ${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${STATIC}/codemirror-licences.txt`, notices.join("\n"));
