import base64 from "../dist/wasm/base64.js";
import * as wasm from "../dist/wasm/noughts_js.js";

wasm.initSync({ module: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });

/**
 * A string in any form that the command line reads, an array of cells or of rows, or an object with a `board`.
 * @typedef {string | ArrayLike<unknown> | {board: unknown} | {position: unknown} | {squares: unknown}} Position
 */

/**
 * The command line's flags of the same names.
 * @typedef {object} Options
 * @property {string | [number, number]} [size] Width first: `"4x3"` or `[4, 3]`.
 * @property {number} [k] Marks in a row.
 * @property {boolean} [misere] Completing a line loses.
 * @property {"x" | "o" | "X" | "O"} [turn] The side to move.
 * @property {"x" | "o" | "X" | "O"} [first] The side that started.
 * @property {[number, number, number]} [digits] The numbers for an empty cell, X and O.
 * @property {number} [time] Seconds for a search, on boards over 16 cells.
 * @property {number} [nodes] Positions for a search to visit.
 * @property {number} [memory] MiB for a search's table.
 * @property {number} [depth] Asks for a plain search of this many plies.
 */

/**
 * Proven, or else only an estimate. `plies` is null for a draw, and where it is not proven.
 * @typedef {{value: "win" | "draw" | "loss", plies: number | null} |
 *   {value: null, plies: null, estimate: number, depth: number}} Evaluation
 */

/**
 * The JSON of `noughts analyze --json`. Values are for the side to move, and moves come best first.
 * @typedef {Evaluation & {
 *   position: string, width: number, height: number, k: number, misere: boolean, turn: "X" | "O",
 *   status: "ongoing" | "x_won" | "o_won" | "draw", winning_cells: number[],
 *   best: number | null, method: "table" | "search", nodes?: number,
 *   moves: (Evaluation & {index: number, name: string})[], line: number[]
 * }} Analysis
 */

/**
 * The best move as a cell index, or null when the game is over. Throws on bad input.
 * On a board over 16 cells it may be an estimate; `analyze` says whether it is.
 * @param {Position} position
 * @param {Options} [options]
 * @returns {number | null}
 */
export function bestMove(position, options = {}) {
  return wasm.bestMove(text(position), pairs(options)) ?? null;
}

/**
 * The worth of the position and of every move, and the best line. Throws on bad input.
 * @param {Position} position
 * @param {Options} [options]
 * @returns {Analysis}
 */
export function analyze(position, options = {}) {
  return JSON.parse(wasm.analyze(text(position), pairs(options)));
}

/**
 * A built-in player, as a function from a position to its move. The same `seed` gives the same games.
 * @param {"perfect" | "hard" | "medium" | "easy" | "random" | "blocker" | `depth:${number}`} [name]
 * @param {Options & {seed?: number}} [options]
 * @returns {(position: Position) => number | null}
 */
export function opponent(name = "perfect", { seed = Math.floor(Math.random() * 2 ** 53), ...options } = {}) {
  const player = new wasm.Player(String(name), BigInt(seed));
  return (position) => player.choose(text(position), pairs(options)) ?? null;
}

/**
 * Arrays and objects go as JSON, so that the library's one reader sees every form.
 * @param {Position} position
 */
function text(position) {
  return typeof position === "string" ? position : json(position);
}

/**
 * The library reads each option from text, as it does a flag.
 * @param {object} options
 */
function pairs(options) {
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
