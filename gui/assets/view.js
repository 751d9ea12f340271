// Draws a board, and moves the keyboard focus round it.

/** @import {Analysis, Board, Evaluation} from "./api.js" */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no #${id}`);
}

const frame = element("frame", HTMLElement);
const grid = element("board", HTMLElement);
const strike = element("strike", SVGSVGElement);

/** @type {Record<string, string[]>} */
const STROKES = { X: ["M28 28L72 72", "M72 28L28 72"], O: ["M50 25a25 25 0 1 1 0 50a25 25 0 1 1 0-50"] };

/** @type {HTMLButtonElement[]} */
let cells = [];
let columns = 0;

/** @type {(index: number, board: Board) => string} */
export const cellName = (index, { width }) => String.fromCharCode(97 + (index % width)) + (Math.floor(index / width) + 1);

/** @type {(evaluation: Evaluation) => string} */
export function describe({ value, plies, estimate = 0, depth }) {
  if (value === null) return `unproven, estimate ${signed(estimate)} at depth ${depth}`;
  return plies === null ? value : `${value} in ${plies}`;
}

/** @type {(number: number) => string} */
const signed = (number) => (number > 0 ? `+${number}` : `${number}`);

/** @type {(tag: string, attributes: Record<string, string | number>) => SVGElement} */
function svg(tag, attributes) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
  return shape;
}

/** @type {(mark: string) => Element[]} */
function drawMark(mark) {
  const picture = svg("svg", { viewBox: "0 0 100 100" });
  picture.append(...STROKES[mark].map((d) => svg("path", { d, pathLength: 1 })));
  return [picture];
}

/** @type {(evaluation: Evaluation) => Element[]} */
function drawValue({ value, plies, estimate = 0 }) {
  const [headline, distance] = [document.createElement("b"), document.createElement("small")];
  headline.textContent = value ?? `≈${signed(estimate)}`;
  distance.textContent = plies === null ? "" : `in ${plies}`;
  return [headline, distance];
}

/**
 * @param {Board} board
 * @param {{last: number | null, analysis: Analysis | null, playable: boolean}} extras
 */
export function drawBoard(board, { last, analysis, playable }) {
  if (columns !== board.width || cells.length !== board.width * board.height) layOut(board);
  const marks = board.position.split(" ")[0].replaceAll("/", "");
  cells.forEach((cell, index) => {
    const mark = marks[index] in STROKES ? marks[index] : null;
    const move = analysis?.moves.find((move) => move.index === index);
    const isBest = move && analysis && describe(move) === describe(analysis.moves[0]);
    const inLine = board.winning_cells.includes(index);
    const label = [cellName(index, board), mark ?? "empty", move && describe(move), isBest && "best", inLine && "in the line"];
    const classes = [mark, move && (move.value ?? "estimate"), isBest && "best", index === last && "last"];
    cell.className = ["cell", ...classes, board.winning_cells.length > 0 && !inLine && "faded"].filter(Boolean).join(" ");
    cell.ariaLabel = label.filter(Boolean).join(", ");
    cell.ariaDisabled = `${!playable || mark !== null}`;
    // A mark that is drawn already stays, or its animation would start again.
    if (!mark || cell.dataset.mark !== mark) cell.replaceChildren(...(mark ? drawMark(mark) : move ? drawValue(move) : []));
    cell.dataset.mark = mark ?? "";
  });
  drawStrike(board);
}

/** @param {Board} board */
function layOut({ width, height }) {
  columns = width;
  cells = Array.from({ length: width * height }, () => document.createElement("button"));
  cells.forEach((cell, index) => (cell.tabIndex = index === 0 ? 0 : -1));
  grid.replaceChildren(...cells);
  frame.style.setProperty("--columns", `${width}`);
  frame.style.setProperty("--rows", `${height}`);
  strike.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
}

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

/** @param {(index: number) => void} listener */
export function onCellChosen(listener) {
  grid.addEventListener("click", (event) => {
    const index = cells.findIndex((cell) => event.composedPath().includes(cell));
    if (cells[index]?.ariaDisabled === "false") listener(index);
  });
}

// The board is one tab stop: the cell that had the focus last.
grid.addEventListener("focusin", ({ target }) => cells.forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1)));
grid.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (step === undefined || event.altKey) return;
  event.preventDefault();
  cells[cells.findIndex((cell) => cell === event.target) + step]?.focus();
});
