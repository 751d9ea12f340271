// Games that come in as pasted text or as files, and that go out as a query or as SGF.

import { readPastedAddress, writeQuery } from "./address.js";
import * as api from "./api.js";
import { element, html } from "./dom.js";
import { advance, replaceGame } from "./game.js";
import { moveNoticesTo, showError, showNews } from "./notices.js";
import { state } from "./state.js";
import { moveList, sideName } from "./words.js";

const form = element("paste", HTMLFormElement);
const textBox = element("text", HTMLTextAreaElement);

/** A larger file is not read at all. The engine's own limit for a text is lower. */
const LARGEST_FILE = 2 ** 20;

export const loadPaste = () => loadText(textBox.value);

/** @param {File} file */
export function loadFile(file) {
  if (file.size > LARGEST_FILE) return showError(`${file.name} is too long to be one game.`);
  // Unlike `file.text()`, this obeys a byte-order mark.
  const reader = new FileReader();
  reader.onload = () => loadText(`${reader.result}`);
  reader.onerror = () => showError(`could not read ${file.name}: ${reader.error?.message}`);
  reader.readAsText(file);
}

/** @param {string} text */
function loadText(text) {
  const address = readPastedAddress(text);
  if (address) return show(address.game, address.faults.length > 0 ? `${address.faults.join("; ")}.` : null);
  // The text alone decides a board's shape, as for the command line. The rules in play fill in the rest.
  const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
  const question = { ...fields, position: text, like: state.steps[0]?.full_form ?? "" };
  state.pasted = { goal: "the pasted game", subject: question, meet: (signal) => read(question, signal) };
  advance();
}

/** @type {(question: api.Query, signal: AbortSignal) => Promise<void>} */
async function read(question, signal) {
  try {
    const { steps, unplayed, players } = await api.paste(question, signal);
    const { status, turn } = steps[steps.length - 1];
    const game = { ...api.queryOf(steps[0]), moves: moveList(steps), given: `${steps.length - 1}` };
    const unfinished = status === "ongoing" && { you: turn, review: steps.length > 1 ? "true" : "" };
    show({ ...game, ...unfinished }, unplayed && `Not everything is loaded: ${unplayed}.`);
    if (players) showNews(`${players[0]} played ${sideName("X", steps[0])}, and ${players[1]} ${sideName("O", steps[0])}.`);
  } catch (cause) {
    if (!(cause instanceof api.Refusal)) throw cause;
    state.pasted = null;
    showError(cause.message);
  }
}

/** @type {(game: Partial<import("./address.js").Game>, loss: string | null) => void} */
function show(game, loss) {
  // The fields described this text, and would silently change the next.
  form.reset();
  moveNoticesTo(element("board", HTMLElement));
  replaceGame(game);
  if (loss) showError(loss);
  scrollTo(0, 0);
}

/** The query is the whole game, without the path of this copy of the page. */
export async function copyGame() {
  const query = writeQuery(state.game);
  try {
    await navigator.clipboard.writeText(query);
    showNews("Copied. Paste it into any copy of this page.");
  } catch {
    // A page from a host without HTTPS has no clipboard.
    textBox.value = query;
    textBox.select();
    showNews("Copy the selected text, and paste it into any copy of this page.");
  }
}

export function saveSgf() {
  const href = `data:application/x-go-sgf;charset=utf-8,${encodeURIComponent(state.sgf)}`;
  Object.assign(html("a"), { href, download: "game.sgf" }).click();
}
