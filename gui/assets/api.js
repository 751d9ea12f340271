// The server's routes. It knows the game; the page only asks and shows.

/** @import {Game} from "./address.js" */

/**
 * @typedef {"X" | "O"} Side
 * @typedef {"win" | "draw" | "loss" | null} Value Null is unproven.
 * @typedef {{position: string, width: number, height: number, k: number, misere: boolean,
 *   turn: Side, status: "ongoing" | "x_won" | "o_won" | "draw", winning_cells: number[]}} Board
 * @typedef {{value: Value, plies: number | null, estimate?: number}} Evaluation
 * @typedef {Evaluation & {index: number, sentence: string}} ExplainedMove
 * @typedef {Evaluation & {moves: ExplainedMove[]}} Explanation
 * @typedef {{side: Side, before: Value, after: Value, blunder: string | null, sentence: string}} ReviewedMove
 * @typedef {{moves: ReviewedMove[], deciding_move: number | null}} Review
 * @typedef {Board & {full_form: string, move: number | null, name: string | null}} Step A position, and the move that made it.
 * @typedef {{steps: Step[], unplayed: string | null, opponents: string[], opponent: string | null}} Replay
 * @typedef {Record<string, string>} Query
 */

/** Seconds that a search may take, so that the game keeps moving. */
const SEARCH_TIME = "1";

/** The server has found fault with the input, so asking again would not help. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {Query} query
 * @param {AbortSignal} signal
 */
async function get(route, query, signal) {
  const response = await fetch(`api/${route}?${new URLSearchParams(query)}`, { signal }).catch(() => {
    throw new Error("the server does not answer. Is noughts-gui still running?");
  });
  const body = await response.json().catch(() => ({ error: `the server answered ${response.status} ${response.statusText}` }));
  signal.throwIfAborted();
  if (response.status === 414 || response.status === 431) throw new Refusal("this text is too long to be a position");
  if (body.error) throw response.status === 400 ? new Refusal(body.error) : new Error(body.error);
  return body;
}

/** @type {(board: Board) => {position: string, size: string, k: string, misere: string}} */
export const queryOf = ({ position, width, height, k, misere }) => ({
  position,
  size: `${width}x${height}`,
  k: `${k}`,
  misere: `${misere}`,
});

/** @type {(route: string, board: Board, signal: AbortSignal, query?: Query) => Promise<any>} */
const search = (route, board, signal, query) => get(route, { ...queryOf(board), time: SEARCH_TIME, ...query }, signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<Board>} */
export const read = (query, signal) => get("position", query, signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<Replay>} */
export const replay = ({ position, size, k, misere, digits, moves, opponent }, signal) =>
  get("game", { position, size, k, digits, moves, opponent, ...(misere && { misere }) }, signal);

/** @type {(board: Board, opponent: string, signal: AbortSignal) => Promise<{name: string}>} */
export const reply = (board, opponent, signal) => search("move", board, signal, { opponent });

/** @type {(board: Board, signal: AbortSignal) => Promise<Explanation>} */
export const explain = (board, signal) => search("explain", board, signal);

/** @type {(board: Board, signal: AbortSignal) => Promise<ExplainedMove>} */
export const hint = (board, signal) => search("hint", board, signal);

/** @type {(start: Board, moves: string, signal: AbortSignal) => Promise<Review>} */
export const review = (start, moves, signal) => search("review", start, signal, { moves });
