// Compiles a crate to WebAssembly. The npm package and `noughts.html` both use this, so Cargo builds the engine once.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** WebAssembly cannot choose its instructions at run time, and the search by threats is slow without these. */
const WITH_SIMD = 'target.wasm32-unknown-unknown.rustflags=["-Ctarget-feature=+simd128"]';

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/**
 * Compiles the library in the working folder, writes its JavaScript half to dist/wasm, and returns the other half.
 * @param {string} library Its name, with underscores.
 */
export function compile(library) {
  if (spawnSync("wasm-bindgen", ["--version"]).error) {
    const version = run("cargo", "pkgid", "wasm-bindgen").split("@")[1];
    throw new Error(`wasm-bindgen is missing; run: cargo install wasm-bindgen-cli --version ${version}`);
  }
  run("cargo", "rustc", "--lib", "--crate-type=cdylib", "--profile=wasm", "--target=wasm32-unknown-unknown", "--config", WITH_SIMD);
  const { target_directory } = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version=1"));
  const compiled = `${target_directory}/wasm32-unknown-unknown/wasm/${library}.wasm`;
  run("wasm-bindgen", "--target=web", "--omit-default-module-path", "--remove-name-section", "--out-dir=dist/wasm", compiled);
  return readFileSync(`dist/wasm/${library}_bg.wasm`);
}
