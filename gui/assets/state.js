// What the page knows, and the plain questions that it asks of that.

/** @import {Game} from "./address.js" */
/** @import {Board, ExplainedMove, Explanation, Review, ReviewedMove, Step} from "./api.js" */
import { DEFAULT_GAME } from "./address.js";
import { other, winnerOf } from "./words.js";

/** @typedef {Step & {explanation?: Explanation, hint?: ExplainedMove, reviewed?: ReviewedMove}} KnownStep */

export const state = {
  /** The game that the server has confirmed. */
  game: DEFAULT_GAME,
  /** @type {Game | null} The game that the user has asked for, until the server confirms it. */
  wanted: null,
  /** @type {number | null} The cell that the user has just played, until the server confirms it. */
  chosen: null,
  /** @type {KnownStep[]} Every position of the game, with what the server has said of it. */
  steps: [],
  /** The step that the board shows. */
  at: 0,
  /** @type {string[]} */
  opponents: [],
  /** @type {Review | null} */
  review: null,
  wantsHint: false,
};

export const shown = () => state.steps[state.at];
export const latest = () => state.steps[state.steps.length - 1];

/** @type {(side: string) => boolean} */
const isPerson = (side) => state.game.opponent === "human" || side === state.game.you;

/** @type {(board: Board) => boolean} */
export const isComputersTurn = ({ status, turn }) => status === "ongoing" && !isPerson(turn);

export const isPlayable = () => !state.wanted && shown().status === "ongoing" && isPerson(shown().turn);
export const showsAnalysis = () => state.game.analysis === "true";

/** The review would spoil a game that is still being played without help. */
export const showsReview = () => showsAnalysis() || latest().status !== "ongoing";

/** The step that Undo returns to, or -1. */
export const lastOwnTurn = () => state.steps.slice(0, -1).findLastIndex(({ turn }) => isPerson(turn));

/**
 * The moves that lead to a step, as the address holds them.
 * @type {(at: number) => string}
 */
export const movesTo = (at) => state.steps.slice(1, at + 1).map(({ name }) => name).join(",");

/**
 * After a person's loss, the step to try again from, or -1. Where no move is proven to have decided
 * the game, it is the loser's last turn that is not proven lost.
 */
export function turningPoint() {
  const winner = winnerOf(latest());
  if (!state.review || !winner || !isPerson(other(winner))) return -1;
  const { moves, deciding_move } = state.review;
  return deciding_move ?? moves.findLastIndex(({ side, before }) => side !== winner && before !== "loss");
}
