// What the review teaches: about the whole game, about the move that is shown, and the line that follows it.

/** @import {ReviewedMove} from "./api.js" */
import { element, html, join } from "./dom.js";
import {
  isUndecided, keyMove, latest, longerReview, provenLine, secondChance, shown, shownLine, shownVerdict, showsLesson, state,
} from "./state.js";
import { anyOf, cellName, faultOf, moveNumber, other, sideName } from "./words.js";

const [lesson, why, missed, keyMoves, again, longer, limit] = ["lesson", "why", "missed", "key-moves", "again", "longer", "limit"].map((id) =>
  element(id, HTMLElement),
);
const [comment, line, progress, back, forward, whole] = ["comment", "line", "progress", "back", "forward", "whole"].map((id) => element(id, HTMLElement));

export function drawLesson() {
  const { review } = latest();
  const verdict = shownVerdict();
  comment.textContent = verdict ? commentOn(verdict) : "";
  drawLine();

  lesson.hidden = !showsLesson();
  // The comment has the reason already when the board shows the key move.
  const key = review?.moves[keyMove()];
  why.textContent = lesson.hidden ? "" : review ? join(" ", review.decision, key !== verdict && key?.advice) : "Reviewing the game…";
  missed.textContent = review?.missed_wins ?? "";
  drawKeyMoves(review?.moves ?? []);
  again.hidden = secondChance() < 0;

  const seconds = longerReview();
  longer.hidden = !isUndecided() || !seconds;
  longer.ariaDisabled = `${state.wantsLongerReview}`;
  longer.textContent = state.wantsLongerReview ? `Thinking for ${seconds} s…` : `Think longer (${seconds} s)`;
  longer.style.setProperty("--wait", `${seconds}s`);
  limit.textContent = isUndecided() && !seconds ? `The page thinks for ${review?.seconds} seconds at most, and has done so.` : "";
}

/** @param {ReviewedMove} move */
function commentOn(move) {
  const { advice, right_moves, safer, unproven_moves } = move;
  const fault = faultOf(move);
  if (!fault) return "";
  const right = right_moves ?? move.missed;
  const perhaps = unproven_moves > 0 ? ", and perhaps others" : "";
  const instead = right ? `Right was ${anyOf(right, shown())}${perhaps}.` : safer?.length && `Not proven to lose (ringed): ${anyOf(safer, shown())}.`;
  return join(" ", `${fault === "turning move" ? "The" : "A"} ${fault}:`, advice, instead);
}

/**
 * A button for the key move, and one for each missed win.
 * @param {ReviewedMove[]} moves
 */
function drawKeyMoves(moves) {
  const buttons = moves.flatMap((move, index) => {
    if (index !== keyMove() && !move.missed) return [];
    const label = `Show move ${moveNumber(state.steps[index + 1])}`;
    const button = html("button", index === keyMove() ? label : `${label}, a missed win`);
    button.dataset.at = `${index + 1}`;
    return [button];
  });
  // Buttons that are there already stay, so that the focus stays on them.
  if (keyMoves.innerHTML !== buttons.map(({ outerHTML }) => outerHTML).join("")) keyMoves.replaceChildren(...buttons);
}

/** @param {(at: number) => void} listener Gets the step after the move. */
export function onMoveOfLessonChosen(listener) {
  keyMoves.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) listener(Number(target.dataset.at));
  });
}

function drawLine() {
  const [step, moves, count] = [shown(), provenLine(), shownLine().length];
  line.hidden = moves.length === 0;
  back.ariaDisabled = `${count === 0}`;
  forward.ariaDisabled = `${count === moves.length}`;
  whole.textContent = count > 0 ? "Hide the line" : "Show the line";
  const mover = count % 2 === 1 ? step.turn : other(step.turn);
  progress.textContent = count > 0 ? `${count} of ${moves.length}: ${sideName(mover, step)} at ${cellName(moves[count - 1], step)}` : `0 of ${moves.length}`;
}
