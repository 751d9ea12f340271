// What the page knows, and the plain questions that it asks of that.

/** @import {Game} from "./address.js" */
/** @import {Advice, Analysis, Board, Review, Step} from "./api.js" */
import { DEFAULT_GAME } from "./address.js";

/**
 * A step, with what the engine has said of it. Its review is of the game so far, and has the time that it was given.
 * @typedef {Step & {analysis?: Analysis, hint?: Advice, review?: Review & {seconds: number}}} KnownStep
 */

export const state = {
  /** The game that the engine has confirmed. */
  game: DEFAULT_GAME,
  /** @type {Game | null} The game that the user has asked for, until the engine confirms it. */
  wanted: null,
  /** @type {number | null} The cell that the user has just played, until the engine confirms it. */
  chosen: null,
  /** @type {Game | null} An unfinished game that was cleared, until the user moves in another. */
  cleared: null,
  /** @type {import("./requests.js").Need | null} The reading of a text that the user has pasted, until it is done. */
  pasted: null,
  /** @type {KnownStep[]} Every position of the game. */
  steps: [],
  /** @type {string[]} */
  opponents: [],
  sgf: "",
  /** @type {number | null} How many moves of the shown step's line the user has chosen to see. */
  ahead: null,
  wantsHint: false,
  wantsLongerReview: false,
};

/** Seconds for each longer review of a game. The last is the most that the route allows. */
const LONGER_REVIEWS = [5, 30];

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

/** A pasted game may have ended with no line, as when a player resigned. */
export const showsLesson = () => state.steps.length > 1 && (latest().status !== "ongoing" || state.game.review === "true");

/** The review would spoil a game that is still being played without help. */
export const showsReview = () => showsAnalysis() || showsLesson();

/** The first moves, as far as they have been reviewed. */
export const reviewedMoves = () => state.steps.findLast(({ review }) => review)?.review?.moves ?? [];

/** What the review says of the move that made the shown step. */
export const shownVerdict = () => (showsReview() ? reviewedMoves()[shownAt() - 1] : undefined);

/** Whether anyone but the computer has moved since the given moves. */
export const hasMoved = () => state.steps.slice(Number(state.game.given), -1).some(({ turn }) => isPerson(turn));

/** Whether the user has made a move against the computer, so that the result is theirs. */
export const hasPlayed = () => state.game.opponent !== "human" && hasMoved();

/** Whether clearing the board would lose work. */
export const isInProgress = () => latest()?.status === "ongoing" && (hasMoved() || Boolean(state.game.given));

/** The step that Undo returns to, or -1. */
export const lastOwnTurn = () => state.steps.slice(0, shownAt()).findLastIndex(({ turn }) => isPerson(turn));

/** The index of the move that decided the game, or else of the one after which its loss is first proven; or -1. */
export const keyMove = () => latest().review?.deciding_move ?? latest().review?.turning_move ?? -1;

/** The step to try again from, or -1. It is before a mistake that is not the computer's: the shown one, the key move, or the last. */
export function secondChance() {
  /** @type {(at: number) => boolean} */
  const isTheUsers = (at) => at < Number(state.game.given) || isPerson(state.steps[at].turn);
  const mistakes = (latest().review?.moves ?? []).flatMap((move, at) => ((at === keyMove() || move.missed) && isTheUsers(at) ? [at] : []));
  return [shownAt() - 1, keyMove()].find((at) => mistakes.includes(at)) ?? mistakes.at(-1) ?? -1;
}

/** Whether a longer search might still find the move that decided the game. */
export function isUndecided() {
  const { review } = latest();
  return review?.deciding_move === null && review.moves.some(({ before, after }) => !before || !after);
}

/** Seconds for the next longer review, if there is one. */
export const longerReview = () => LONGER_REVIEWS.find((seconds) => seconds > (latest().review?.seconds ?? 0));

/** The proven way to a completed line from the shown step: the one that punishes its move, or else the analysis's. */
export function provenLine() {
  const [verdict, { analysis }] = [shownVerdict(), shown()];
  if (verdict?.after === "loss" && verdict.line) return verdict.line.slice(1);
  return showsAnalysis() && (analysis?.value === "win" || analysis?.value === "loss") ? analysis.line : [];
}

/** The part of that line that is on the board. It would hide the analysis, so there the user has to ask for it. */
export const shownLine = () => (state.wanted ? [] : provenLine().slice(0, state.ahead ?? (showsHint() ? 0 : Infinity)));
