// The server's routes. It knows the game; the page only asks and shows.

/**
 * @typedef {{position: string, width: number, height: number, k: number, misere: boolean,
 *   turn: "X" | "O", status: "ongoing" | "x_won" | "o_won" | "draw", winning_cells: number[]}} Board
 * @typedef {{value: "win" | "draw" | "loss" | null, plies: number | null, estimate?: number, depth?: number}} Evaluation
 * @typedef {Evaluation & {moves: (Evaluation & {index: number})[]}} Analysis
 * @typedef {Record<string, string>} Query
 */

/** Seconds that a search may take, so that the game keeps moving. */
const SEARCH_TIME = "1";

/**
 * @param {string} route
 * @param {Query} query
 * @param {AbortSignal} signal
 */
async function get(route, query, signal) {
  const response = await fetch(`api/${route}?${new URLSearchParams(query)}`, { signal }).catch(() => {
    throw new Error("cannot reach the server; is noughts-gui still running?");
  });
  const body = await response.json().catch(() => ({ error: `the server answered ${response.status} ${response.statusText}` }));
  signal.throwIfAborted();
  if (body.error) throw new Error(body.error);
  return body;
}

/** @type {(board: Board) => Query} */
export const queryOf = ({ position, width, height, k, misere }) => ({
  position,
  size: `${width}x${height}`,
  k: `${k}`,
  misere: `${misere}`,
});

/** @type {(query: Query, signal: AbortSignal) => Promise<Board>} */
export const read = (query, signal) => get("position", query, signal);

/** @type {(board: Board, signal: AbortSignal) => Promise<Analysis>} */
export const analyze = (board, signal) => get("analyze", { ...queryOf(board), time: SEARCH_TIME }, signal);

/** @type {(board: Board, opponent: string, signal: AbortSignal) => Promise<{move: number, after: Board}>} */
export const reply = (board, opponent, signal) => get("move", { ...queryOf(board), opponent, time: SEARCH_TIME }, signal);
