// Draws a board, and moves the keyboard focus round it.

/** @import {Board, Evaluation, ExplainedMove, Explanation} from "./api.js" */
import { childIndex, element, html, join, svg } from "./dom.js";
import { cellName, columnName, distance, standing } from "./words.js";

const [frame, grid, letters, numbers, caption] = ["frame", "board", "letters", "numbers", "reason"].map((id) => element(id, HTMLElement));
const strike = element("strike", SVGSVGElement);

/** @type {Record<string, string[]>} */
const STROKES = { X: ["M28 28L72 72", "M72 28L28 72"], O: ["M50 25a25 25 0 1 1 0 50a25 25 0 1 1 0-50"] };
/** What a cell shows when it is too small for the word. */
const SIGNS = { win: "W", draw: "D", loss: "L", better: "▲", worse: "▼" };

/** @type {HTMLElement[]} */
let cells = [];
let columns = 0;
/** The cell that the pointer or the focus came to last, or -1. */
let pointed = -1;
/** What the caption says when no cell has anything to say. */
let defaultCaption = "";

/** @type {(one: Evaluation, other: Evaluation) => boolean} */
const isEqual = (one, other) => one.value === other.value && one.plies === other.plies && one.estimate === other.estimate;

/**
 * @param {Board} board
 * @param {object} extras
 * @param {number | null} extras.last The move that made this position.
 * @param {number | null} extras.chosen A move that the server has yet to confirm.
 * @param {Explanation} [extras.explanation]
 * @param {ExplainedMove} [extras.hint]
 * @param {boolean} extras.playable
 */
export function drawBoard(board, { last, chosen, explanation, hint, playable }) {
  if (columns !== board.width || cells.length !== board.width * board.height) layOut(board);
  const marks = [...board.position.split(" ")[0].replaceAll("/", "")];
  if (chosen !== null) marks[chosen] = board.turn;

  cells.forEach((cell, index) => {
    const mark = marks[index] in STROKES ? marks[index] : "";
    const move = explanation?.moves.find((move) => move.index === index);
    const word = explanation && move && standing(move, explanation);
    const best = explanation && move && isEqual(move, explanation.moves[0]) && "best";
    const hinted = hint?.index === index && "hint";
    const inLine = board.winning_cells.includes(index);
    const value = move && join(" ", !move.value && "unproven, looks", word, distance(move));

    cell.className = join(" ", "cell", mark, word, best, hinted, index === (chosen ?? last) && "last", board.winning_cells.length > 0 && !inLine && "faded");
    cell.ariaLabel = join(", ", cellName(index, board), mark || "empty", value, best, hinted, inLine && "in the line");
    cell.ariaDescription = move?.sentence ?? null;
    cell.ariaDisabled = `${!playable || mark !== ""}`;
    // A mark that is drawn already stays, or its animation would start again.
    if (!mark || cell.dataset.mark !== mark) cell.replaceChildren(...(mark ? drawMark(mark) : move && word ? drawValue(move, word) : []));
    cell.dataset.mark = mark;
  });
  drawStrike(board);

  const advised = hint ?? explanation?.moves[0];
  defaultCaption = advised ? `${hint ? "Hint" : advised.value ? "Best" : "Best guess"}: ${advised.sentence}` : "";
  point(hint ? -1 : pointed);
}

/** @param {Board} board */
function layOut({ width, height }) {
  columns = width;
  cells = Array.from({ length: width * height }, () => html("button"));
  cells.forEach((cell, index) => (cell.tabIndex = index === 0 ? 0 : -1));
  grid.replaceChildren(...cells);
  letters.replaceChildren(...Array.from({ length: width }, (_, column) => html("span", columnName(column))));
  numbers.replaceChildren(...Array.from({ length: height }, (_, row) => html("span", `${row + 1}`)));
  frame.style.setProperty("--columns", `${width}`);
  frame.style.setProperty("--rows", `${height}`);
  strike.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
}

/** @type {(mark: string) => Element[]} */
function drawMark(mark) {
  const picture = svg("svg", { viewBox: "0 0 100 100" });
  picture.append(...STROKES[mark].map((d) => svg("path", { d, pathLength: 1 })));
  return [picture];
}

/** @type {(move: ExplainedMove, word: keyof SIGNS) => Element[]} */
const drawValue = (move, word) => [html("b", word, "word"), html("b", SIGNS[word], "sign"), html("small", distance(move))];

/**
 * Joins up the cells that the server says are in a line.
 * @param {Board} board
 */
function drawStrike({ position, width, k, winning_cells }) {
  if (strike.dataset.position === position + k) return;
  strike.dataset.position = position + k;
  const points = winning_cells.map((index) => [index % width, Math.floor(index / width)]);
  const lines = points.flatMap(([x1, y1], at) =>
    points.slice(at + 1).flatMap(([x2, y2]) => {
      const [dx, dy] = [Math.sign(x2 - x1), Math.sign(y2 - y1)];
      const run = Array.from({ length: k }, (_, step) => (y1 + dy * step) * width + x1 + dx * step);
      const joins = x2 === x1 + dx * (k - 1) && y2 === y1 + dy * (k - 1) && run.every((index) => winning_cells.includes(index));
      return joins ? [svg("line", { x1: x1 - dx / 3, y1: y1 - dy / 3, x2: x2 + dx / 3, y2: y2 + dy / 3, pathLength: 1 })] : [];
    }),
  );
  strike.replaceChildren(...lines);
}

/**
 * Shows a cell's reason under the board.
 * @param {number} index
 */
function point(index) {
  pointed = index;
  caption.textContent = cells[index]?.ariaDescription ?? defaultCaption;
}

/** @param {(index: number) => void} listener */
export function onCellChosen(listener) {
  grid.addEventListener("click", (event) => {
    const index = childIndex(grid, event);
    if (cells[index]?.ariaDisabled === "false") listener(index);
  });
}

for (const type of ["pointerover", "focusin"]) grid.addEventListener(type, (event) => point(childIndex(grid, event)));
for (const type of ["pointerleave", "focusout"]) grid.addEventListener(type, () => point(-1));

// The board is one tab stop: the cell that had the focus last.
grid.addEventListener("focusin", ({ target }) => cells.forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1)));
grid.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step === undefined || event.altKey) return;
  event.preventDefault();
  cells[childIndex(grid, event) + step]?.focus();
});
