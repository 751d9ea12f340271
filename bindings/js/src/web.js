// Fetches the WebAssembly from beside this module.
import init from "../dist/wasm/noughts_js.js";

await init();

export * from "./index.js";
