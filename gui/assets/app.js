// Starts the page, and says what each control does.

import * as api from "./api.js";
import { onCellChosen } from "./board.js";
import { element, ignoreStrayClicks, join } from "./dom.js";
import { advance, change, openAddress, showStep } from "./game.js";
import { onStepChosen } from "./moves.js";
import { moveNoticesTo, showError } from "./notices.js";
import { request } from "./requests.js";
import { onSettingChanged } from "./settings.js";
import { lastOwnTurn, shown, shownAt, state, turningPoint } from "./state.js";
import { cellName, moveList } from "./words.js";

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

/** @type {(at: number) => string} */
const movesTo = (at) => moveList(state.steps.slice(0, at + 1));

onCellChosen((index) => {
  moveNoticesTo(board);
  const given = `${Math.min(Number(state.game.given), shownAt())}`;
  change({ moves: join(",", movesTo(shownAt()), cellName(index, shown())), given }, index);
});

onSettingChanged((control, changes) => {
  moveNoticesTo(control);
  // The moves so far were made by other players, or under other rules.
  change("analysis" in changes ? changes : { given: `${state.steps.length - 1}`, ...changes });
});

onStepChosen((at) => {
  if (!state.wanted) showStep(at);
});

onPress("new", () => change({ position: "empty", moves: "" }));
onPress("undo", () => change(state.chosen === null ? { ...state.game, moves: movesTo(lastOwnTurn()), at: "" } : state.game));
onPress("again", () => change({ moves: movesTo(turningPoint()), you: state.steps[turningPoint()].turn }));
onPress("hint", () => {
  state.wantsHint = true;
  advance();
});
onPress("longer", () => {
  state.wantsLongerReview = true;
  advance();
});

paste.addEventListener("submit", (event) => {
  event.preventDefault();
  moveNoticesTo(paste);
  request("the pasted game", loadPaste, advance);
});

/**
 * The text alone decides a board's shape, as for the command line. The rules in play fill in the rest.
 * @param {AbortSignal} signal
 */
async function loadPaste(signal) {
  const fields = Object.fromEntries([...new FormData(paste)].map(([name, value]) => [name, `${value}`]));
  try {
    const { steps, unplayed } = await api.paste({ ...fields, like: state.steps[0]?.full_form ?? "" }, signal);
    const end = steps[steps.length - 1];
    change({ ...api.queryOf(steps[0]), moves: moveList(steps), given: `${steps.length - 1}`, ...(end.status === "ongoing" && { you: end.turn }) });
    // These fields described this text, and would silently change the next.
    paste.reset();
    moveNoticesTo(board);
    if (unplayed) showError(`${unplayed}, so only the board is loaded.`);
    element("game", HTMLElement).scrollIntoView({ block: "nearest" });
  } catch (cause) {
    if (!(cause instanceof api.Refusal)) throw cause;
    showError(cause.message);
  }
}

addEventListener("popstate", () => {
  moveNoticesTo(board);
  openAddress();
});
ignoreStrayClicks();
openAddress();
