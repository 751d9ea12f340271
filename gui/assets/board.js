// Draws a board, and follows the pointer, the finger and the keyboard focus round it.

/** @import {Advice, Analysis, Board, Evaluation} from "./api.js" */
import { childIndex, element, html, join, svg } from "./dom.js";
import { drawGrid, drawGuides, drawStrike } from "./lines.js";
import { cellName, columnName, distance, hasStones, marksOf, moveNumber, other, rowName, sideName, standings } from "./words.js";

const [frame, grid, letters, numbers, caption, confirm] = ["frame", "board", "letters", "numbers", "reason", "confirm"].map((id) =>
  element(id, HTMLElement),
);

/** @type {Record<string, string[]>} */
const STROKES = { X: ["M28 28L72 72", "M72 28L28 72"], O: ["M50 25a25 25 0 1 1 0 50a25 25 0 1 1 0-50"] };
/** What a cell shows when it is too small for the word. */
const SIGNS = { win: "W", draw: "D", loss: "L", better: "▲", worse: "·", unproven: "?" };
/** A finger often misses a cell that is fewer pixels wide than this. */
const FINGER_WIDTH = 32;

/**
 * @typedef {object} Scene
 * @property {Board} board
 * @property {number | null} last The move that made this position.
 * @property {number | null} chosen A move that the engine has yet to confirm.
 * @property {boolean} playable
 * @property {boolean} analysed Whether the analysis is on, even if it has yet to come.
 * @property {Analysis} [analysis]
 * @property {Advice} [hint]
 * @property {number[]} [line] Moves to come, which are numbered.
 * @property {number[]} [better] Moves that the review prefers to the last one.
 */

/** @type {Scene} */
let scene;
/** @type {HTMLElement[]} */
let cells = [];
/** The cell that the pointer or the focus came to last, or -1. */
let pointed = -1;
/** The cell that a finger or a stylus has picked and not yet played, or -1. */
let picked = -1;
let isTouch = false;

/** @type {(one: Evaluation, other: Evaluation) => boolean} */
const isEqual = (one, other) => one.value === other.value && one.plies === other.plies && one.estimate === other.estimate;

/** @type {(index: number) => Advice | undefined} */
const adviceOn = (index) => scene.analysis?.moves.find((move) => move.index === index);

/** @param {Scene} next */
export function drawBoard(next) {
  const { board, last, chosen, playable, analysis, hint, line = [], better = [] } = next;
  const marks = marksOf(board);
  const isResized = board.width !== scene?.board.width || board.height !== scene.board.height;
  if (isResized || board.rows !== scene.board.rows) layOut(board);
  // A pick outlasts the computer's reply, unless that takes its cell.
  if (isResized || chosen !== null || marks[picked] !== "." || moveNumber(board) < moveNumber(scene.board)) picked = -1;
  if (hint !== scene?.hint) pointed = -1;
  scene = next;

  if (chosen !== null) marks[chosen] = board.turn;
  const moves = analysis?.moves ?? [];
  const standingOf = standings(moves);
  const allEqual = moves.every((move) => isEqual(move, moves[0]));
  cells.forEach((cell, index) => {
    const mark = marks[index] in STROKES ? marks[index] : "";
    const number = line.indexOf(index) + 1;
    const coming = number > 0 && (number % 2 === 1 ? board.turn : other(board.turn));
    const move = adviceOn(index);
    const word = move && standingOf(move);
    const best = move && isEqual(move, moves[0]) && "best";
    const hinted = hint?.index === index && "hint";
    const instead = better.includes(index) && "instead";
    const inLine = board.winning_cells.includes(index);
    const faded = board.winning_cells.length > 0 && !inLine && "faded";
    const value = move && join(" ", (word === "better" || word === "worse") && "unproven, looks", word, distance(move));
    const notes = [coming && `move ${number} of the line, by ${coming}`, instead && "suggested in place of the last move", inLine && "in the line"];

    cell.className = join(" ", "cell", mark, coming && `coming ${coming}`, word, best, hinted, instead, index === (chosen ?? last) && "last", faded);
    cell.ariaLabel = join(", ", cellName(index, board), mark ? sideName(mark, board) : "empty", value, !allEqual && best, hinted, ...notes);
    cell.ariaDescription = move?.sentence ?? null;
    cell.ariaDisabled = `${!playable || mark !== ""}`;
    if (coming) cell.replaceChildren(html("b", `${number}`));
    else if (!mark) cell.replaceChildren(...(move && word ? drawValue(move, word) : []));
    // A mark that is drawn already stays, or its animation would start again.
    else if (cell.dataset.mark !== mark) cell.replaceChildren(...drawMark(mark));
    cell.dataset.mark = mark;
  });
  grid.classList.toggle("all-equal", allEqual);
  drawStrike(board);
  drawReason();
}

/** @param {Board} board */
function layOut(board) {
  const { width, height, rows } = board;
  cells = Array.from({ length: width * height }, () => html("button"));
  cells.forEach((cell, index) => (cell.tabIndex = index === 0 ? 0 : -1));
  grid.replaceChildren(...cells);
  letters.replaceChildren(...Array.from({ length: width }, (_, column) => html("span", columnName(column))));
  numbers.replaceChildren(...Array.from({ length: height }, (_, row) => html("span", rowName(row, board))));
  frame.className = join(" ", rows, hasStones(board) && "stones");
  frame.style.setProperty("--columns", `${width}`);
  frame.style.setProperty("--rows", `${height}`);
  drawGrid(board);
}

/** @type {(mark: string) => Element[]} */
function drawMark(mark) {
  const picture = svg("svg", { viewBox: "0 0 100 100" });
  picture.append(...STROKES[mark].map((d) => svg("path", { d, pathLength: 1 })));
  return [picture];
}

/** @type {(move: Advice, word: keyof SIGNS) => Element[]} */
const drawValue = (move, word) => [html("b", word === "unproven" ? "?" : word, "word"), html("b", SIGNS[word], "sign"), html("small", distance(move))];

/** Shows the reason for the move that the user points at, or else for the hint. */
function drawReason() {
  const asked = adviceOn(pointed) ?? adviceOn(picked);
  caption.textContent = asked?.sentence ?? (scene.hint ? `Hint: ${scene.hint.sentence}` : "");
  drawGuides((asked ?? scene.hint)?.lines ?? [], scene.board);

  cells.forEach((cell, index) => cell.classList.toggle("picked", index === picked));
  confirm.hidden = cells[picked]?.ariaDisabled !== "false";
  confirm.textContent = confirm.hidden ? "" : `Play ${cellName(picked, scene.board)}`;
}

/** @param {number} index */
function point(index) {
  pointed = index;
  if (scene) drawReason();
}

export const focusBoard = () => cells.find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });

/** @param {(index: number) => void} listener */
export function onCellChosen(listener) {
  confirm.addEventListener("click", () => listener(picked));
  grid.addEventListener("click", (event) => {
    const index = childIndex(grid, event);
    if (index < 0) return;
    // A finger cannot hover. Where there is a reason to read or a cell to miss, its first tap only picks.
    if (isTouch && index !== picked && (scene.analysed || cells[index].offsetWidth < FINGER_WIDTH)) {
      picked = cells[index].dataset.mark ? -1 : index;
      point(picked);
    } else if (cells[index].ariaDisabled === "false") listener(index);
  });
}

grid.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch" || pointerType === "pen"));
for (const type of ["pointerover", "focusin"]) grid.addEventListener(type, (event) => point(childIndex(grid, event)));
for (const type of ["pointerleave", "focusout"]) grid.addEventListener(type, () => point(-1));

// The board is one tab stop: the cell that had the focus last.
grid.addEventListener("focusin", ({ target }) => cells.forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1)));
grid.addEventListener("keydown", (event) => {
  isTouch = false;
  const { width } = scene.board;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (step === undefined || event.altKey) return;
  event.preventDefault();
  cells[childIndex(grid, event) + step]?.focus();
});
