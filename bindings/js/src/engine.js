// Starts the WebAssembly, and turns values into the text that it reads.

import base64 from "../dist/wasm/base64.js";
import * as wasm from "../dist/wasm/noughts_js.js";

wasm.initSync({ module: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });

export { wasm };

/**
 * Arrays and objects go as JSON, so that the library's one reader sees every form.
 * @param {unknown} value
 */
export function text(value) {
  return typeof value === "string" ? value : json(value);
}

/**
 * The library reads each option from text, as it does a flag.
 * @param {object} options
 */
export function pairs(options) {
  const given = Object.entries(options).filter(([, value]) => value !== null && value !== undefined);
  return json(given.map(([name, value]) => [name, String(value)]));
}

/** @param {unknown} value */
function json(value) {
  return JSON.stringify(value ?? null, (key, item) => {
    // JSON would turn these into null, which is an empty cell.
    if (typeof item === "number" && !Number.isFinite(item)) throw new RangeError(`${key}: ${item} is not allowed`);
    return ArrayBuffer.isView(item) ? Array.from(/** @type {Int8Array} */ (item)) : item;
  });
}
