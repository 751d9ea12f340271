/** @import {Board as BoardJson, Options, Position} from "./index.js" */
import { pairs, text, wasm } from "./engine.js";

/** @type {Record<string, number>} */
const NUMBERS = { ".": 0, X: 1, O: -1 };

/** A position and its rules. It never changes, and is accepted wherever a position is. */
export class Board {
  /** @type {{board: BoardJson, fullForm: string, legalMoves: number[], winner: "X" | "O" | null}} */
  #facts;

  /**
   * Throws on bad input.
   * @param {Position} [position]
   * @param {Pick<Options, "size" | "k" | "misere" | "turn" | "first" | "digits">} [options]
   */
  constructor(position = "empty", options = {}) {
    this.#facts = JSON.parse(wasm.board(text(position), pairs(options)));
    /**
     * The marks and the side to move, as in a result.
     * @readonly
     */
    this.position = this.#facts.board.position;
    Object.freeze(this);
  }

  /** The empty cells, or none when the game is over. */
  get legalMoves() {
    return [...this.#facts.legalMoves];
  }

  get turn() {
    return this.#facts.board.turn;
  }

  get status() {
    return this.#facts.board.status;
  }

  get winner() {
    return this.#facts.winner;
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
    return other instanceof Board && `${this}` === `${other}`;
  }

  /** The position with its rules, such as `XX../OO../..../.... x k=3`. */
  toString() {
    return this.#facts.fullForm;
  }

  /** The position with its rules, as in a result. This is what the library's reader is given. */
  toJSON() {
    return structuredClone(this.#facts.board);
  }
}
