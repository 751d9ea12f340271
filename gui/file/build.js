// Builds dist/noughts.html: the page with its styles, its scripts and the engine inside it. `npm run build` runs this.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { compile } from "../../bindings/js/compile.js";

const OUTPUT = "dist/noughts.html";

/** @type {esbuild.Plugin} */
const workerTransport = {
  name: "worker transport",
  setup: (build) => build.onResolve({ filter: /^\.\/transport\.js$/ }, () => ({ path: resolve("file/transport.js") })),
};

/**
 * A file and all that it imports. esbuild escapes any text that would close the element around it.
 * @param {string} path
 */
async function bundle(path) {
  const { outputFiles } = await esbuild.build({ entryPoints: [path], bundle: true, write: false, plugins: [workerTransport] });
  return outputFiles[0].text;
}

const engine = gzipSync(compile("noughts_gui"), { level: 9 }).toString("base64");
const inlined = {
  "icon.svg": `data:image/svg+xml;base64,${readFileSync("assets/icon.svg", "base64")}`,
  '<link rel="stylesheet" href="style.css" />': `<style>${await bundle("assets/style.css")}</style>`,
  '<script type="module" src="app.js"></script>': `
    <script type="module">${await bundle("assets/app.js")}</script>
    <script id="worker" type="text/plain">${await bundle("file/worker.js")}</script>
    <script id="engine" type="text/plain">${engine}</script>`,
};

let page = readFileSync("assets/index.html", "utf8");
// With a function, a `$` in the content has no special meaning.
for (const [reference, content] of Object.entries(inlined)) page = page.replaceAll(reference, () => content);
writeFileSync(OUTPUT, page);
console.log(`${resolve(OUTPUT)}: ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
