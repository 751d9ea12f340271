// Draws lines over the board: its grid, the one that ended the game, and those that a reason speaks of.

/** @import {Board} from "./api.js" */
import { element, svg } from "./dom.js";

const [grid, strike, guides] = ["grid", "strike", "guides"].map((id) => element(id, SVGSVGElement));

/**
 * @param {SVGSVGElement} layer
 * @param {number[][]} lines The cells of each, in order.
 * @param {Board} board
 * @param {number} overshoot How far a line runs past the centres of its end cells, in cells.
 */
function drawLines(layer, lines, { width, height }, overshoot) {
  // Lines that are drawn already stay, or their animation would start again.
  const picture = JSON.stringify([width, height, lines]);
  if (layer.dataset.picture === picture) return;
  layer.dataset.picture = picture;

  layer.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  const shapes = lines.map((cells) => {
    const [[x1, y1], [x2, y2]] = [cells[0], cells[cells.length - 1]].map((index) => [index % width, Math.floor(index / width)]);
    const [dx, dy] = [Math.sign(x2 - x1) * overshoot, Math.sign(y2 - y1) * overshoot];
    return svg("line", { x1: x1 - dx, y1: y1 - dy, x2: x2 + dx, y2: y2 + dy, pathLength: 1 });
  });
  layer.replaceChildren(...shapes);
}

/**
 * Stones stand where these lines cross.
 * @param {Board} board
 */
export function drawGrid(board) {
  const { width, height } = board;
  const rows = Array.from({ length: height }, (_, row) => [row * width, row * width + width - 1]);
  const columns = Array.from({ length: width }, (_, column) => [column, column + (height - 1) * width]);
  drawLines(grid, [...rows, ...columns], board, 0);
}

/** @type {(lines: number[][], board: Board) => void} */
export const drawGuides = (lines, board) => drawLines(guides, lines, board, 0);

/**
 * Joins up the cells that the engine says are in a line.
 * @param {Board} board
 */
export function drawStrike(board) {
  const { width, k, winning_cells } = board;
  const lines = winning_cells.flatMap((start) =>
    [[1, 0], [0, 1], [1, 1], [-1, 1]].flatMap(([dx, dy]) => {
      const line = Array.from({ length: k }, (_, step) => start + step * (dy * width + dx));
      const lastColumn = (start % width) + dx * (k - 1);
      return lastColumn >= 0 && lastColumn < width && line.every((index) => winning_cells.includes(index)) ? [line] : [];
    }),
  );
  drawLines(strike, lines, board, 0.25);
}
