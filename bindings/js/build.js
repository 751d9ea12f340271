// Builds dist/, and copies in the licences. `npm pack` runs this.

import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { compile } from "./compile.js";

// The WebAssembly ships as text in a module. Every bundler follows an import, but each has its own
// way to find a .wasm file, and fetching one needs an `await` during which a worker loses messages.
const base64 = compile("noughts_js").toString("base64");
writeFileSync("dist/wasm/base64.js", `export default "${base64}";\n`);
writeFileSync("dist/wasm/base64.d.ts", "declare const base64: string;\nexport default base64;\n");

execFileSync("npm", ["exec", "--yes", "--package=typescript@5", "--", "tsc"], { stdio: "inherit" });

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${licence}`, licence);
}
