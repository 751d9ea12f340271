// Loads the WebAssembly from disk.
import { readFileSync } from "node:fs";
import { initSync } from "../dist/wasm/noughts_js.js";

initSync({ module: readFileSync(new URL("../dist/wasm/noughts_js_bg.wasm", import.meta.url)) });

export * from "./index.js";
