/** @import {Board as BoardJson, Options, Position} from "./index.js" */
import { pairs, text, wasm } from "./engine.js";

/** @type {Record<string, number>} */
const NUMBERS = { ".": 0, X: 1, O: -1 };

/** @type {(position: Position, options?: object) => {board: BoardJson, fullForm: string, legalMoves: number[], winner: "X" | "O" | null}} */
const factsOf = (position, options = {}) => JSON.parse(wasm.board(text(position), pairs(options)));

/** A position and its rules. It never changes, and is accepted wherever a position is, even as a plain copy. */
export class Board {
  /**
   * Throws on bad input.
   * @param {Position} [position]
   * @param {Pick<Options, "size" | "k" | "misere" | "turn" | "first" | "digits" | "rows">} [options]
   */
  constructor(position = "empty", options = {}) {
    const { board, winner } = factsOf(position, options);
    /** @readonly */ this.position = board.position;
    /** @readonly */ this.width = board.width;
    /** @readonly */ this.height = board.height;
    /** @readonly */ this.k = board.k;
    /** @readonly */ this.misere = board.misere;
    /** @readonly */ this.rows = board.rows;
    /** @readonly */ this.turn = board.turn;
    /** @readonly */ this.status = board.status;
    /** @readonly */ this.winner = winner;
    Object.freeze(this);
  }

  /** The empty cells, or none when the game is over. */
  get legalMoves() {
    return factsOf(this).legalMoves;
  }

  /**
   * The board after a move. Throws if the move is illegal.
   * @param {number | string} move An index, or a name such as `"b2"`.
   * @returns {Board}
   */
  play(move) {
    return new Board(wasm.play(text(this), String(move)));
  }

  /** The rows, with 0 for an empty cell, 1 for X and -1 for O. */
  array() {
    const [marks] = this.position.split(" ");
    return marks.split("/").map((row) => [...row].map((mark) => NUMBERS[mark]));
  }

  /** @param {Board} other */
  equals(other) {
    return other instanceof Board && this.position === other.position && this.k === other.k && this.misere === other.misere;
  }

  /** The position with its rules, such as `XX../OO../..../.... x k=3`. */
  toString() {
    return factsOf(this).fullForm;
  }
}
