// Draws the whole page from its state.

import { drawBoard, focusBoard } from "./board.js";
import { element, join } from "./dom.js";
import { drawMoves } from "./moves.js";
import { drawSettings } from "./settings.js";
import {
  hasPlayed, isComputersTurn, isPlayable, isUndecided, lastOwnTurn, latest, shown, shownAt, showsAnalysis, showsHint, showsReview, state, turningPoint,
} from "./state.js";
import { anyOf, cellName, moveNumber, other, outlook, winnerOf } from "./words.js";

const [status, detail, legend, comment, position] = ["status", "detail", "legend", "comment", "position"].map((id) => element(id, HTMLElement));
const [undo, hint, lesson, why, again, longer] = ["undo", "hint", "lesson", "why", "again", "longer"].map((id) => element(id, HTMLElement));

export function draw() {
  const { game, wanted, chosen, steps, opponents } = state;
  if (steps.length === 0) return;
  const [step, focused] = [shown(), document.activeElement];
  const advice = wanted ? {} : { analysis: showsAnalysis() ? step.analysis : undefined, hint: showsHint() ? step.hint : undefined };
  drawBoard({ board: step, last: step.move, chosen, playable: isPlayable(), analysed: showsAnalysis(), ...advice });
  drawMoves(steps, shownAt(), showsReview() ? steps.flatMap(({ reviewed }) => reviewed ?? []) : null);
  if (!wanted) drawSettings(game, step, opponents);

  status.textContent = headline();
  detail.textContent = chosen === null ? join(" ", lastMove(), prospects()) : `${step.turn} played ${cellName(chosen, step)}.`;
  comment.textContent = showsReview() ? blunder() : "";
  position.textContent = step.full_form;
  legend.hidden = !showsAnalysis();
  undo.ariaDisabled = `${chosen === null && lastOwnTurn() < 0}`;
  hint.ariaDisabled = `${!isPlayable()}`;
  drawLesson();

  // A control that is hidden or removed would drop the keyboard's place.
  if (focused?.getClientRects().length === 0) focusBoard();
}

/** Says what decided a finished game. */
function drawLesson() {
  const { review, wantsLongerReview } = state;
  lesson.hidden = !review || latest().status === "ongoing";
  // The comment has the reason already when the board shows the deciding move.
  const deciding = review?.moves[review.deciding_move ?? -1];
  why.textContent = lesson.hidden ? "" : join(" ", review?.sentence, deciding !== shown().reviewed && deciding?.advice);
  again.hidden = turningPoint() < 0;
  longer.hidden = !isUndecided();
  longer.ariaDisabled = `${wantsLongerReview}`;
  longer.textContent = wantsLongerReview ? "Thinking…" : "Think longer";
}

function blunder() {
  const { advice, right_moves = [] } = shown().reviewed ?? {};
  return advice ? `A blunder: ${advice} Right was ${anyOf(right_moves, shown())}.` : "";
}

function headline() {
  const { game, chosen } = state;
  const step = shown();
  const winner = winnerOf(step);
  if (chosen !== null) return "Sending the move…";
  if (step !== latest()) return shownAt() === 0 ? "The start" : `Move ${moveNumber(step)} of ${moveNumber(latest())}`;
  if (step.status === "draw") return "Draw";
  if (winner) return hasPlayed() ? (winner === game.you ? "You win" : "You lose") : `${winner} wins`;
  return game.opponent === "human" ? `${step.turn} to move` : isComputersTurn(step) ? "Thinking…" : "Your move";
}

function lastMove() {
  const { k, misere, name, turn } = shown();
  return name === null ? `${k} in a row ${misere ? "loses" : "wins"}.` : `${other(turn)} played ${name}.`;
}

function prospects() {
  const { status, turn, analysis, hint } = shown();
  if (state.wantsHint && !hint) return "Looking for a hint…";
  if (!showsAnalysis() || status !== "ongoing") return "";
  return analysis ? outlook(analysis, turn) : "Analysing…";
}
