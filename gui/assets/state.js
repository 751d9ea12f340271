// What the page knows, and the plain questions that it asks of that.

/** @import {Game} from "./address.js" */
/** @import {Advice, Analysis, Board, Review, ReviewedMove, Step} from "./api.js" */
import { DEFAULT_GAME } from "./address.js";

/** @typedef {Step & {analysis?: Analysis, hint?: Advice, reviewed?: ReviewedMove}} KnownStep */

export const state = {
  /** The game that the engine has confirmed. */
  game: DEFAULT_GAME,
  /** @type {Game | null} The game that the user has asked for, until the engine confirms it. */
  wanted: null,
  /** @type {number | null} The cell that the user has just played, until the engine confirms it. */
  chosen: null,
  /** @type {KnownStep[]} Every position of the game, with what the engine has said of it. */
  steps: [],
  /** @type {string[]} */
  opponents: [],
  /** @type {(Review & {seconds: number}) | null} With the time that it was given. */
  review: null,
  wantsHint: false,
  wantsLongerReview: false,
};

/** The step that the board shows. */
export const shownAt = () => (state.game.at ? Number(state.game.at) : state.steps.length - 1);
export const shown = () => state.steps[shownAt()];
export const latest = () => state.steps[state.steps.length - 1];

/** @type {(side: string) => boolean} */
const isPerson = (side) => state.game.opponent === "human" || side === state.game.you;

/** @type {(board: Board) => boolean} */
export const isComputersTurn = ({ status, turn }) => status === "ongoing" && !isPerson(turn);

export const isPlayable = () => !state.wanted && shown().status === "ongoing" && isPerson(shown().turn);
export const showsAnalysis = () => state.game.analysis === "true";

/** The analysis comes with a hint, so that it suggests a move among many that are equal. */
export const showsHint = () => state.wantsHint || showsAnalysis();

/** The review would spoil a game that is still being played without help. */
export const showsReview = () => showsAnalysis() || latest().status !== "ongoing";

/** Whether the user has made a move against the computer, so that the result is theirs. */
export const hasPlayed = () =>
  state.game.opponent !== "human" && state.steps.slice(Number(state.game.given), -1).some(({ turn }) => isPerson(turn));

/** The step that Undo returns to, or -1. */
export const lastOwnTurn = () => state.steps.slice(0, shownAt()).findLastIndex(({ turn }) => isPerson(turn));

/** The step to try again from, or -1: the move that is proven to have decided the game, unless the computer made it. */
export function turningPoint() {
  const at = state.review?.deciding_move ?? -1;
  return at >= 0 && (at < Number(state.game.given) || isPerson(state.steps[at].turn)) ? at : -1;
}

/** Whether a longer search might still find the move that decided the game. */
export const isUndecided = () => state.review?.deciding_move === null && state.review.moves.some(({ before, after }) => !before || !after);
