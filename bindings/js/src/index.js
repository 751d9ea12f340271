import { Board as BoardClass } from "./board.js";
import { pairs, text, wasm } from "./engine.js";

/**
 * A string in any form that the command line reads, an array of cells or of rows, an object with a `board`, or a `Board`.
 * @typedef {string | ArrayLike<unknown> | {board: unknown} | {position: unknown} | {squares: unknown}} Position
 */

/**
 * The command line's flags of the same names.
 * @typedef {object} Options
 * @property {string | [number, number]} [size] Width first: `"4x3"` or `[4, 3]`.
 * @property {number} [k] Marks in a row.
 * @property {boolean} [misere] Completing a line loses.
 * @property {"down" | "up"} [rows] Which way row numbers run in the names of cells. Indices never change.
 * @property {"x" | "o" | "X" | "O"} [turn] The side to move.
 * @property {"x" | "o" | "X" | "O"} [first] The side that started.
 * @property {[number, number, number]} [digits] The numbers for an empty cell, X and O.
 * @property {number} [time] Seconds for a search, on boards over 16 cells.
 * @property {number} [nodes] Positions for a search to visit.
 * @property {number} [memory] MiB for a search's table.
 * @property {number} [depth] Asks for a plain search of this many plies.
 */

/** @typedef {"win" | "draw" | "loss"} Value */

/**
 * Proven, or else only an estimate. `plies` is null for a draw, and where it is not proven.
 * @typedef {{value: Value, plies: number | null} |
 *   {value: null, plies: null, estimate: number, depth: number}} Evaluation
 */

/**
 * A position and its rules, as results hold them. The type of `new Board()` is `BoardObject`.
 * @typedef {{
 *   position: string, width: number, height: number, k: number, misere: boolean, turn: "X" | "O",
 *   status: "ongoing" | "x_won" | "o_won" | "draw", winning_cells: number[], rows?: "up"
 * }} Board
 */

/**
 * The JSON of `noughts analyze --json`. Values are for the side to move, and moves come best first.
 * A proven win's or loss's `line` is a whole game, and `defences` are the loser's hardest replies. The five best moves have lines too.
 * @template [Extra={}] What each move has besides its value.
 * @typedef {Board & Evaluation & {
 *   best: number | null, method: "table" | "search", nodes?: number,
 *   moves: (Evaluation & Extra & {index: number, name: string, line?: number[]})[], line: number[],
 *   defences: {index: number, name: string, answer: number}[]
 * }} Analysis
 */

/**
 * Why a move is good or bad. `traps` counts the replies that give value away, and `refutation` is
 * the best reply to a move that itself gives value away.
 * @typedef {{
 *   reasons: ("win" | "block" | "threat" | "fork" | "blocks_fork" | "completes_line")[],
 *   traps: number | null, refutation: number | null, sentence: string
 * }} Why
 */

/**
 * The JSON of `noughts analyze --json --explain`.
 * @typedef {Analysis<Why> & {threats: {x: number[], o: number[]}, sentence: string | null}} Explanation
 */

/**
 * A move with its reason in everyday words, and the cells of each line that those speak of.
 * @typedef {Evaluation & Why & {index: number, name: string, lines: number[][]}} Hint
 */

/**
 * The JSON of `noughts review --json`. Values are the mover's, and null where they are not proven.
 * The `turning_move` is the loser's move after which its loss is first proven. It has the `safer` moves, and the `line` that punishes it.
 * @typedef {Board & {
 *   start: string, deciding_move: number | null, turning_move: number | null,
 *   sentence: string, decision: string, missed_wins: string | null,
 *   moves: (Why & {
 *     side: "X" | "O", move: number, name: string, position: string, before: Value | null, after: Value | null,
 *     blunder: "win_to_draw" | "win_to_loss" | "draw_to_loss" | null, right_moves?: number[], advice?: string,
 *     missed: number[] | null, safer: number[] | null, holds_longer: number | null, unproven_moves: number,
 *     estimate?: number, line?: number[]
 *   })[],
 *   illegal: {at: number, side: "X" | "O", reply: string, kind: "taken" | "off_board" | "unreadable" | "game_over"}[]
 * }} Review
 */

/** @typedef {BoardClass} BoardObject */
export const Board = BoardClass;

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
 * As `analyze`, with each side's threats and the reasons for each move.
 * @param {Position} position
 * @param {Options} [options]
 * @returns {Explanation}
 */
export function explain(position, options = {}) {
  return JSON.parse(wasm.explain(text(position), pairs(options)));
}

/**
 * The move that `tricky` would play and why, or null when the game is over.
 * @param {Position} position
 * @param {Options} [options]
 * @returns {Hint | null}
 */
export function hint(position, options = {}) {
  return JSON.parse(wasm.hint(text(position), pairs(options)));
}

/**
 * Judges each move of a game that starts from `position`. An illegal move is reported and passed over, but a text
 * that is not made of moves throws. With no `position`, the text may be one game's SGF or .psq.
 * @param {string | ArrayLike<number | string | [number, number]>} moves
 * @param {Options & {position?: Position, cells?: "index" | "number" | "numpad" | "name" | "rowcol" | "rowcol0"}} [options]
 * @returns {Review}
 */
export function review(moves, { position = "empty", cells = "index", ...options } = {}) {
  return JSON.parse(wasm.review(text(position), text(moves), String(cells), pairs(options)));
}

/**
 * A built-in player, as a function from a position to its move. The same `seed` gives the same games.
 * @param {"perfect" | "tricky" | "hard" | "medium" | "easy" | "random" | "blocker" | `depth:${number}`} [name]
 * @param {Options & {seed?: number}} [options]
 * @returns {(position: Position) => number | null}
 */
export function opponent(name = "perfect", { seed = Math.floor(Math.random() * 2 ** 53), ...options } = {}) {
  const player = new wasm.Player(String(name), BigInt(seed));
  return (position) => player.choose(text(position), pairs(options)) ?? null;
}
