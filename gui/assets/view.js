// Draws the whole page from its state.

import { drawBoard, focusBoard } from "./board.js";
import { element, join } from "./dom.js";
import { drawLesson } from "./lesson.js";
import { drawMoves } from "./moves.js";
import { offerToRestore } from "./notices.js";
import { drawSettings } from "./settings.js";
import {
  hasPlayed, isComputersTurn, isPlayable, lastOwnTurn, latest, reviewedMoves, shown, shownAt, shownLine, shownVerdict, showsAnalysis, showsHint,
  showsReview, state,
} from "./state.js";
import { betterMoves, cellName, moveNumber, other, outlook, sideName, winnerOf } from "./words.js";

const [status, side, detail, legend, position] = ["status", "side", "detail", "legend", "position"].map((id) => element(id, HTMLElement));
const [undo, hint] = ["undo", "hint"].map((id) => element(id, HTMLElement));

export function draw() {
  const { game, wanted, chosen, cleared, steps, opponents } = state;
  if (steps.length === 0) return;
  const [step, focused] = [shown(), document.activeElement];
  drawBoard({ board: step, last: step.move, chosen, playable: isPlayable(), analysed: showsAnalysis(), ...(!wanted && teaching()) });
  drawMoves(steps, shownAt(), showsReview() ? reviewedMoves() : null);
  if (!wanted) drawSettings(game, step, opponents);

  status.textContent = headline();
  side.textContent = isPlayable() && game.opponent !== "human" ? `${step === latest() ? "as" : "· you are"} ${sideName(game.you, step)}` : "";
  detail.textContent = chosen === null ? join(" ", lastMove(), prospects(), whyNotPlayable()) : played(step.turn, cellName(chosen, step));
  position.textContent = step.full_form;
  legend.hidden = !showsAnalysis();
  undo.ariaDisabled = `${chosen === null && lastOwnTurn() < 0}`;
  hint.ariaDisabled = `${!isPlayable()}`;
  drawLesson();
  offerToRestore(cleared !== null);

  // A control that is hidden or removed would drop the keyboard's place.
  if (focused?.getClientRects().length === 0) focusBoard();
}

/** What the board shows besides its marks. The analysis is of the position itself, so it gives way to a line. */
function teaching() {
  const [{ analysis, hint }, line, verdict] = [shown(), shownLine(), shownVerdict()];
  if (line.length > 0 || !showsHint()) return { line, better: verdict && betterMoves(verdict) };
  return { analysis: showsAnalysis() ? analysis : undefined, hint };
}

function headline() {
  const { game, chosen } = state;
  const step = shown();
  const winner = winnerOf(step);
  if (chosen !== null) return "Sending the move…";
  if (step !== latest()) return shownAt() === 0 ? "The start" : `Move ${moveNumber(step)} of ${moveNumber(latest())}`;
  if (step.status === "draw") return "Draw";
  if (winner) return hasPlayed() ? (winner === game.you ? "You win" : "You lose") : `${sideName(winner, step)} wins`;
  return game.opponent === "human" ? `${sideName(step.turn, step)} to move` : isComputersTurn(step) ? "Thinking…" : "Your move";
}

/** @type {(side: string, name: string) => string} */
const played = (side, name) => `${sideName(side, shown())} played ${name}.`;

function lastMove() {
  const { k, misere, name, turn } = shown();
  return name === null ? `${k} in a row ${misere ? "loses" : "wins"}.` : played(other(turn), name);
}

const whyNotPlayable = () => shown() !== latest() && isComputersTurn(shown()) && "It is not your turn here.";

function prospects() {
  const { status, turn, analysis, hint } = shown();
  if (state.wantsHint && !hint) return "Looking for a hint…";
  if (!showsAnalysis() || status !== "ongoing") return "";
  return analysis ? outlook(analysis, turn) : "Analysing…";
}
