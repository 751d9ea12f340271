// Puts the server's answers into the page's words.

/** @import {Board, Evaluation, ExplainedMove, Explanation, Side} from "./api.js" */
import { join } from "./dom.js";

/** @type {(column: number) => string} */
export const columnName = (column) => String.fromCharCode(97 + column);

/** @type {(index: number, board: Board) => string} */
export const cellName = (index, { width }) => columnName(index % width) + (Math.floor(index / width) + 1);

/** @type {(board: Board) => Side | null} */
export const winnerOf = ({ status }) => (status === "x_won" ? "X" : status === "o_won" ? "O" : null);

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "X" ? "O" : "X");

/** @type {(evaluation: Evaluation) => string} */
export const distance = ({ plies }) => (plies === null ? "" : `in ${plies}`);

/**
 * A move's value. An estimate means little alone, so it is compared with the other moves' estimates.
 * @param {ExplainedMove} move
 * @param {Explanation} explanation
 */
export function standing({ value, estimate = 0 }, { moves }) {
  const estimates = moves.flatMap((move) => move.estimate ?? []);
  return value ?? (estimate >= (Math.min(...estimates) + Math.max(...estimates)) / 2 ? "better" : "worse");
}

/** @type {(explanation: Explanation, turn: Side) => string} */
export function outlook(explanation, turn) {
  const { value, estimate = 0 } = explanation;
  if (value) return `For ${turn}: ${join(" ", value, distance(explanation))}.`;
  return `Unproven; it looks ${estimate === 0 ? "even" : `better for ${estimate > 0 ? turn : other(turn)}`}.`;
}
