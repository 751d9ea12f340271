// Puts the engine's answers into the page's words.

/** @import {Analysis, Board, Evaluation, ReviewedMove, Side, Step} from "./api.js" */
import { join } from "./dom.js";

/** More cells than this are too many to read in a list, or to single out on the board. */
const FEW = 12;

/** @type {(column: number) => string} */
export const columnName = (column) => String.fromCharCode(97 + column);

/** @type {(fromTop: number, board: Board) => string} */
export const rowName = (fromTop, { height, rows }) => `${rows === "up" ? height - fromTop : fromTop + 1}`;

/** @type {(index: number, board: Board) => string} */
export const cellName = (index, board) => columnName(index % board.width) + rowName(Math.floor(index / board.width), board);

/**
 * A large board with row 1 at the bottom is gomoku's, and has stones for marks.
 * @type {(board: Board) => boolean}
 */
export const hasStones = ({ width, height, rows }) => rows === "up" && width * height > 64;

/**
 * The engine's sentences say X and O, so a colour comes with its letter.
 * @type {(side: string, board: Board) => string}
 */
export const sideName = (side, board) => (hasStones(board) ? `${side === "X" ? "Black" : "White"} (${side})` : side);

/** @type {(parts: string[]) => string} */
export const allOf = (parts) => new Intl.ListFormat("en-GB").format(parts);

/** @type {(cells: number[], board: Board) => string} */
export function anyOf(cells, board) {
  const names = cells.map((index) => cellName(index, board));
  const listed = names.length > FEW ? [...names.slice(0, 5), `${names.length - 5} others`] : names;
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(listed);
}

/**
 * The moves that made some steps, as an address holds them.
 * @type {(steps: Step[]) => string}
 */
export const moveList = (steps) => steps.slice(1).map(({ name }) => name).join(",");

/** @type {(board: Board) => string[]} */
export const marksOf = ({ position }) => [...position.split(" ")[0].replaceAll("/", "")];

/**
 * The number of the move that made a position. As in a review, the marks of a pasted board count.
 * @type {(board: Board) => number}
 */
export const moveNumber = (board) => marksOf(board).filter((mark) => mark !== ".").length;

/** @type {(board: Board) => Side | null} */
export const winnerOf = ({ status }) => (status === "x_won" ? "X" : status === "o_won" ? "O" : null);

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "X" ? "O" : "X");

/**
 * The worst that the review says of a move. Only a blunder and the turning move have a line.
 * @type {(move: ReviewedMove) => "blunder" | "turning move" | "missed win" | null}
 */
export const faultOf = ({ blunder, line, missed }) => (blunder ? "blunder" : line ? "turning move" : missed ? "missed win" : null);

/** @type {(move: ReviewedMove) => number[]} */
export function betterMoves({ right_moves, missed, safer }) {
  const moves = right_moves ?? missed ?? safer ?? [];
  return moves.length > FEW ? moves.slice(0, 5) : moves;
}

/** @type {(estimate: number, side: Side) => string} The estimate is for `side`. */
export const looks = (estimate, side) => `looks ${estimate === 0 ? "even" : `better for ${estimate > 0 ? side : other(side)}`}`;

/** @type {(evaluation: Evaluation) => string} */
export const distance = ({ plies }) => (plies === null ? "" : `in ${plies}`);

/**
 * Gives the word for each of a position's moves. An estimate means little alone, so it is compared with
 * the other estimates. Beside a proven win or draw, even the highest of them may be a loss.
 * @param {Evaluation[]} moves
 */
export function standings(moves) {
  const hasSafeMove = moves.some(({ value }) => value === "win" || value === "draw");
  const estimates = moves.flatMap((move) => move.estimate ?? []).sort((one, other) => other - one);
  const middle = (estimates[0] + estimates[estimates.length - 1]) / 2;
  const bar = estimates[FEW] ?? -Infinity;
  /** @type {(estimate: number) => boolean} */
  const standsOut = (estimate) => estimate === estimates[0] || (estimate >= middle && estimate > bar);
  return (/** @type {Evaluation} */ { value, estimate = 0 }) => value ?? (hasSafeMove ? "unproven" : standsOut(estimate) ? "better" : "worse");
}

/** @type {(analysis: Analysis, turn: Side) => string} */
export function outlook(analysis, turn) {
  const { value, estimate = 0, every_move_draws } = analysis;
  if (every_move_draws) return "Every move draws.";
  if (value) return `For ${turn}: ${join(" ", value, distance(analysis))}.`;
  return `Unproven; it ${looks(estimate, turn)}.`;
}
