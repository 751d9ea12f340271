// Builds dist/, and copies in the licences. `npm pack` runs this.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";

/** @param {string} command Words with spaces between them. */
function run(command) {
  const [program, ...words] = command.split(" ");
  execFileSync(program, words, { stdio: "inherit" });
}

run("cargo build --profile wasm --target wasm32-unknown-unknown --target-dir target");
run(
  "wasm-bindgen --target web --omit-default-module-path --remove-name-section --out-dir dist/wasm " +
    "target/wasm32-unknown-unknown/wasm/noughts_js.wasm",
);

// The WebAssembly ships as text in a module. Every bundler follows an import, but each has its own
// way to find a .wasm file, and fetching one needs an `await` during which a worker loses messages.
const base64 = readFileSync("dist/wasm/noughts_js_bg.wasm", "base64");
writeFileSync("dist/wasm/base64.js", `export default "${base64}";\n`);
writeFileSync("dist/wasm/base64.d.ts", "declare const base64: string;\nexport default base64;\n");

run("npm exec --yes --package typescript@5 -- tsc");

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) {
  copyFileSync(`../../${licence}`, licence);
}
