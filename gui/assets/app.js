// Starts the page, and says what each control does.

import * as api from "./api.js";
import { onCellChosen } from "./board.js";
import { element, join } from "./dom.js";
import { advance, change, openAddress } from "./game.js";
import { onStepChosen } from "./moves.js";
import { moveNoticesTo, showError } from "./notices.js";
import { request } from "./requests.js";
import { onSettingChanged } from "./settings.js";
import { lastOwnTurn, movesTo, shown, state, turningPoint } from "./state.js";
import { cellName } from "./words.js";

const board = element("board", HTMLElement);
const paste = element("paste", HTMLFormElement);

/** @type {(id: string, action: () => void) => void} */
function onPress(id, action) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    moveNoticesTo(button);
    action();
  });
}

/** @type {(at: number) => void} */
const returnTo = (at) => change({ ...state.game, moves: movesTo(at) });

onCellChosen((index) => {
  moveNoticesTo(board);
  change({ moves: join(",", movesTo(state.at), cellName(index, shown())) }, index);
});

onSettingChanged((control, changes) => {
  moveNoticesTo(control);
  change(changes);
});

onStepChosen((at) => {
  if (state.wanted) return;
  Object.assign(state, { at, wantsHint: false });
  advance();
});

onPress("new", () => change({ position: "empty", moves: "" }));
onPress("undo", () => returnTo(state.chosen === null ? lastOwnTurn() : state.steps.length - 1));
onPress("again", () => returnTo(turningPoint()));
onPress("hint", () => {
  state.wantsHint = true;
  advance();
});

paste.addEventListener("submit", (event) => {
  event.preventDefault();
  moveNoticesTo(paste);
  request("the pasted position", loadPaste, advance);
});

/**
 * The text alone decides the board's shape, as for the command line. The rules in play fill in the rest.
 * @param {AbortSignal} signal
 */
async function loadPaste(signal) {
  const fields = Object.fromEntries([...new FormData(paste)].map(([name, value]) => [name, `${value}`]));
  try {
    const pasted = await api.read({ ...fields, like: state.steps[0]?.full_form ?? "" }, signal);
    change({ ...api.queryOf(pasted), moves: "", ...(pasted.status === "ongoing" && { you: pasted.turn }) });
    moveNoticesTo(board);
    board.scrollIntoView({ block: "nearest" });
  } catch (cause) {
    if (!(cause instanceof api.Refusal)) throw cause;
    showError(cause.message);
  }
}

addEventListener("popstate", () => {
  moveNoticesTo(board);
  openAddress();
});
openAddress();
