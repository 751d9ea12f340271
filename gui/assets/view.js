// Draws the whole page from its state.

import { drawBoard } from "./board.js";
import { element, join } from "./dom.js";
import { drawMoves } from "./moves.js";
import { drawSettings } from "./settings.js";
import { isComputersTurn, isPlayable, lastOwnTurn, latest, shown, showsAnalysis, showsReview, state, turningPoint } from "./state.js";
import { cellName, outlook, winnerOf } from "./words.js";

const [status, detail, legend, lesson, why] = ["status", "detail", "legend", "lesson", "why"].map((id) => element(id, HTMLElement));
const [undo, hint, position, comment] = ["undo", "hint", "position", "comment"].map((id) => element(id, HTMLElement));

export function draw() {
  const { game, wanted, chosen, steps, at, opponents } = state;
  if (steps.length === 0) return;
  const step = shown();
  const advice = wanted ? {} : { explanation: showsAnalysis() ? step.explanation : undefined, hint: state.wantsHint ? step.hint : undefined };
  drawBoard(step, { last: step.move, chosen, playable: isPlayable(), ...advice });
  drawMoves(steps, at, showsReview() ? steps.flatMap(({ reviewed }) => reviewed ?? []) : null);
  if (!wanted) drawSettings(game, step, opponents);

  status.textContent = headline();
  detail.textContent = chosen === null ? join(" ", lastMove(), prospects()) : `${step.turn} played ${cellName(chosen, step)}.`;
  comment.textContent = showsReview() && step.reviewed?.blunder ? `A blunder. ${step.reviewed.sentence}` : "";
  position.textContent = step.full_form;
  legend.hidden = !showsAnalysis();
  undo.ariaDisabled = `${chosen === null && lastOwnTurn() < 0}`;
  hint.ariaDisabled = `${!isPlayable()}`;
  why.textContent = moral();
  lesson.hidden = !why.textContent;
}

function moral() {
  const at = turningPoint();
  const mistake = state.review?.moves[at];
  if (!mistake) return "";
  if (mistake.blunder) return `Move ${at + 1} gave the game away. ${mistake.sentence}`;
  return `No move is proven to have given the game away. The last chance may have been move ${at + 1}, ${state.steps[at + 1].name}.`;
}

function headline() {
  const { game, chosen, steps, at } = state;
  const step = shown();
  const isAlone = game.opponent !== "human";
  const winner = winnerOf(step);
  if (chosen !== null) return "Sending the move…";
  if (step !== latest()) return at === 0 ? "The start" : `Move ${at} of ${steps.length - 1}`;
  if (step.status === "draw") return "Draw";
  // Nobody here won or lost a game that was over when it was loaded.
  if (winner) return isAlone && at > 0 ? (winner === game.you ? "You win" : "You lose") : `${winner} wins`;
  return !isAlone ? `${step.turn} to move` : isComputersTurn(step) ? "Thinking…" : "Your move";
}

function lastMove() {
  const { k, misere, name } = shown();
  return name === null ? `${k} in a row ${misere ? "loses" : "wins"}.` : `${state.steps[state.at - 1].turn} played ${name}.`;
}

function prospects() {
  const { status, turn, explanation } = shown();
  if (state.wantsHint && !shown().hint) return "Looking for a hint…";
  if (!showsAnalysis() || status !== "ongoing") return "";
  return explanation ? outlook(explanation, turn) : "Analysing…";
}
