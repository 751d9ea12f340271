// The engine's routes. It knows the game; the page only asks and shows.

/** @import {Game} from "./address.js" */
import { send } from "./transport.js";
import { moveList } from "./words.js";

/**
 * @typedef {"X" | "O"} Side
 * @typedef {"win" | "draw" | "loss" | null} Value Null is unproven.
 * @typedef {{position: string, width: number, height: number, k: number, misere: boolean, rows?: "up",
 *   turn: Side, status: "ongoing" | "x_won" | "o_won" | "draw", winning_cells: number[]}} Board
 * @typedef {{value: Value, plies: number | null, estimate?: number}} Evaluation
 * @typedef {Evaluation & {index: number, sentence: string, lines: number[][]}} Advice
 * @typedef {Evaluation & {moves: Advice[], line: number[], every_move_draws: boolean}} Analysis
 * @typedef {{side: Side, before: Value, after: Value, estimate?: number, blunder: string | null, advice?: string,
 *   right_moves?: number[], missed: number[] | null, safer: number[] | null, unproven_moves: number, line?: number[]}} ReviewedMove
 * @typedef {{moves: ReviewedMove[], deciding_move: number | null, turning_move: number | null, decision: string,
 *   missed_wins: string | null}} Review
 * @typedef {Board & {full_form: string, move: number | null, name: string | null}} Step A position, and the move that made it.
 * @typedef {{steps: Step[], unplayed: string | null, opponents: string[], opponent: string | null, sgf: string}} Replay
 * @typedef {Record<string, string>} Query
 */

/** Seconds that a search may take, so that the game keeps moving. */
export const SEARCH_SECONDS = 1;

/** The engine has found fault with the input, so asking again would not help. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {Query} query
 * @param {AbortSignal} signal
 */
async function get(route, query, signal) {
  const { status, body } = await send(route, `${new URLSearchParams(query)}`, signal);
  signal.throwIfAborted();
  // These two come from the server before it reaches a route, so they have no JSON.
  if (status === 414 || status === 431) throw new Refusal("this text is too long to be a position");
  const answer = JSON.parse(body);
  if (status !== 200) throw status === 400 ? new Refusal(answer.error) : new Error(answer.error);
  return answer;
}

/** @type {(board: Board) => {position: string, size: string, k: string, misere: string, rows: string}} */
export const queryOf = ({ position, width, height, k, misere, rows }) => ({
  position,
  size: `${width}x${height}`,
  k: `${k}`,
  misere: `${misere}`,
  rows: rows ?? "",
});

/** @type {(route: string, board: Board, signal: AbortSignal, query?: Query) => Promise<any>} */
const search = (route, board, signal, query) => get(route, { ...queryOf(board), time: `${SEARCH_SECONDS}`, ...query }, signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<{steps: Step[], unplayed: string | null, players: [string, string] | null}>} */
export const paste = (query, signal) => get("paste", query, signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<Replay>} */
export const replay = ({ position, size, k, misere, rows, digits, moves, opponent }, signal) =>
  get("game", { position, size, k, rows, digits, moves, opponent, ...(misere && { misere }) }, signal);

/**
 * The page brings the seed, because WebAssembly has no chance of its own.
 * @type {(board: Board, opponent: string, signal: AbortSignal) => Promise<{name: string}>}
 */
export const reply = (board, opponent, signal) => search("move", board, signal, { opponent, seed: `${Math.floor(Math.random() * 2 ** 53)}` });

/** @type {(board: Board, signal: AbortSignal) => Promise<Analysis>} */
export const analyse = (board, signal) => search("advice", board, signal);

/** @type {(board: Board, signal: AbortSignal) => Promise<Advice>} */
export const hint = (board, signal) => search("hint", board, signal);

/** @type {(steps: Step[], seconds: number, signal: AbortSignal) => Promise<Review>} */
export const review = (steps, seconds, signal) => search("review", steps[0], signal, { moves: moveList(steps), time: `${seconds}` });
