// Runs the page: whose turn it is to be asked, the history, and the controls.

/** @import {Analysis, Board, Query} from "./api.js" */
import * as api from "./api.js";
import { cellName, describe, drawBoard, element, onCellChosen } from "./view.js";

/** Milliseconds that the computer seems to think at least, so that its move can be followed. */
const PAUSE = 300;

const [you, opponent, size, k] = ["you", "opponent", "size", "k"].map((id) => element(id, HTMLSelectElement));
const [misere, analysisSwitch, digits] = ["misere", "analysis", "digits"].map((id) => element(id, HTMLInputElement));
const [status, detail, error, legend, undo] = ["status", "detail", "error", "legend", "undo"].map((id) => element(id, HTMLElement));

/**
 * Every position so far, with the move that made it.
 * @type {{board: Board, move: number | null}[]}
 */
let turns = [];
/** @type {Analysis | null} */
let analysis = null;
/** Whether the position is about to change. No click counts meanwhile. */
let waiting = false;
/** Cancels the requests of the last action, so that a late answer cannot land in another game. */
let pending = new AbortController();

/** @type {(board: Board) => boolean} */
const isPersonsTurn = (board) => opponent.value === "human" || board.turn === you.value;
const current = () => turns[turns.length - 1].board;
const lastOwnTurn = () => turns.slice(0, -1).findLastIndex(({ board }) => isPersonsTurn(board));

/**
 * Every action goes through here: its change, then the computer's reply, then the analysis.
 * @param {(signal: AbortSignal) => unknown} [change]
 */
async function act(change) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  /** @type {(step: () => Promise<unknown>) => Promise<void>} */
  const attempt = async (step) => {
    await step().catch((/** @type {Error} */ cause) => signal.aborted || (error.textContent = cause.message));
  };
  error.textContent = "";
  waiting = true;
  analysis = null;
  await attempt(async () => change?.(signal));
  // A bad address still leaves a board to play on.
  if (turns.length === 0) await attempt(() => start({ position: "empty" }, signal));
  if (signal.aborted || turns.length === 0) return;

  if (current().status === "ongoing" && !isPersonsTurn(current())) {
    draw();
    await attempt(async () => {
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
      const [{ move, after }] = await Promise.all([api.reply(current(), opponent.value, signal), pause]);
      signal.throwIfAborted();
      turns.push({ board: after, move });
    });
    if (signal.aborted) return;
  }
  waiting = false;
  draw();
  if (analysisSwitch.checked && current().status === "ongoing") {
    await attempt(async () => (analysis = await api.analyze(current(), signal)));
    if (!signal.aborted) draw();
  }
}

/** @type {(query: Query, signal: AbortSignal) => Promise<void>} */
async function start(query, signal) {
  turns = [{ board: await api.read(query, signal), move: null }];
}

/** @type {(board: Board) => string} */
function headline(board) {
  const isAlone = opponent.value !== "human";
  if (board.status === "draw") return "Draw";
  if (board.status === "ongoing") {
    if (!isAlone) return `${board.turn} to move`;
    return isPersonsTurn(board) ? "Your move" : waiting ? "Thinking…" : "The opponent cannot move";
  }
  const winner = board.status === "x_won" ? "X" : "O";
  return isAlone ? (winner === you.value ? "You win" : "You lose") : `${winner} wins`;
}

/** @type {(select: HTMLSelectElement, value: string) => void} */
function choose(select, value) {
  if (![...select.options].some((option) => option.value === value)) select.add(new Option(value.replace(/(?<=\d)x/, " × "), value));
  select.value = value;
}

function draw() {
  const { board, move } = turns[turns.length - 1];
  drawBoard(board, { last: move, analysis, playable: !waiting && board.status === "ongoing" && isPersonsTurn(board) });

  status.textContent = headline(board);
  const played = move === null ? `${board.k} in a row ${board.misere ? "loses" : "wins"}.` : `${turns[turns.length - 2].board.turn} played ${cellName(move, board)}.`;
  const isAnalyzing = analysisSwitch.checked && !waiting && board.status === "ongoing" && !error.textContent;
  detail.textContent = `${played} ${analysis ? `For ${board.turn}: ${describe(analysis)}.` : isAnalyzing ? "Analysing…" : ""}`;
  legend.hidden = !analysisSwitch.checked;
  undo.ariaDisabled = `${lastOwnTurn() < 0}`;
  element("position", HTMLOutputElement).value = board.position;

  const query = api.queryOf(board);
  choose(size, query.size);
  const lengths = Array.from({ length: Math.max(board.width, board.height) - 1 }, (_, at) => `${at + 2}`);
  if (k.length !== lengths.length) k.replaceChildren(...lengths.map((length) => new Option(length)));
  k.value = query.k;
  misere.checked = board.misere;
  const settings = { you: you.value, opponent: opponent.value, analysis: `${analysisSwitch.checked}` };
  history.replaceState(null, "", `?${new URLSearchParams({ ...query, ...settings })}`);
}

/** @param {string} length The marks in a line, or "" for the board's default. */
function newGame(length) {
  const query = { position: "empty", size: size.value, k: length, misere: `${misere.checked}` };
  act((signal) => start(query, signal));
}

onCellChosen((move) => {
  if (waiting) return;
  act(async (signal) => turns.push({ board: await api.read({ ...api.queryOf(current()), moves: `${move}` }, signal), move }));
});
undo.addEventListener("click", () => lastOwnTurn() >= 0 && act(() => (turns.length = lastOwnTurn() + 1)));
element("new", HTMLElement).addEventListener("click", () => newGame(k.value));
size.addEventListener("change", () => newGame(""));
for (const control of [k, misere, you]) control.addEventListener("change", () => newGame(k.value));
for (const control of [opponent, analysisSwitch]) control.addEventListener("change", () => act());

element("paste", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const query = { position: element("text", HTMLTextAreaElement).value, digits: digits.value, misere: `${misere.checked}` };
  act(async (signal) => {
    // A position of the chosen size keeps the chosen rules; any other brings its own.
    await start({ ...query, size: size.value, k: k.value }, signal).catch(() => start(query, signal));
    you.value = current().turn;
  });
});

const address = new URLSearchParams(location.search);
choose(opponent, address.get("opponent") ?? "perfect");
analysisSwitch.checked = address.get("analysis") === "true";
act(async (signal) => {
  const rules = [...address].filter(([name]) => ["position", "size", "k", "misere", "digits"].includes(name));
  await start({ position: "empty", ...Object.fromEntries(rules) }, signal);
  you.value = { X: "X", O: "O" }[address.get("you") ?? ""] ?? current().turn;
});
