// Starts the page, and says what each control does.

import { onCellChosen } from "./board.js";
import { element, ignoreStrayClicks, join } from "./dom.js";
import { advance, change, openAddress, replaceGame, showStep } from "./game.js";
import { onMoveOfLessonChosen } from "./lesson.js";
import { onStepChosen } from "./moves.js";
import { moveNoticesTo, showNews } from "./notices.js";
import { onSettingChanged } from "./settings.js";
import { copyGame, loadFile, loadPaste, saveSgf } from "./sharing.js";
import { hasMoved, lastOwnTurn, provenLine, secondChance, shown, shownAt, shownLine, state } from "./state.js";
import { cellName, moveList, sideName } from "./words.js";

const [board, paste] = ["board", "paste"].map((id) => element(id, HTMLElement));
const filePicker = element("file", HTMLInputElement);

/** The board that is set out as gomoku's players know it. */
const GOMOKU = "15x15";

/** @type {(id: string, action: () => void) => void} */
function onPress(id, action) {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.ariaDisabled === "true") return;
    moveNoticesTo(button);
    action();
  });
}

/** @param {Partial<typeof state>} wishes */
function ask(wishes) {
  Object.assign(state, wishes);
  advance();
}

/** @type {(at: number) => string} */
const movesTo = (at) => moveList(state.steps.slice(0, at + 1));

onCellChosen((index) => {
  moveNoticesTo(board);
  state.cleared = null;
  const given = `${Math.min(Number(state.game.given), shownAt())}`;
  change({ moves: join(",", movesTo(shownAt()), cellName(index, shown())), given }, index);
});

onSettingChanged((control, changes) => {
  moveNoticesTo(control);
  if ("analysis" in changes) change(changes);
  else if ("size" in changes) replaceGame({ ...changes, k: "", rows: changes.size === GOMOKU ? "up" : "" });
  // The cells get other names, so the moves go by index.
  else if ("rows" in changes) change({ ...state.game, ...changes, moves: state.steps.slice(1).map(({ move }) => move).join(",") });
  // The moves so far were made by other players, or under other rules.
  else if (hasMoved()) change({ ...changes, given: `${state.steps.length - 1}` });
  // The computer takes back a move that it made only because of the earlier choice of side.
  else change({ ...changes, ...("you" in changes && { moves: movesTo(Number(state.game.given)) }) });
});

onStepChosen(showStep);
onMoveOfLessonChosen((at) => {
  showStep(at);
  scrollTo(0, 0);
});

onPress("new", () => replaceGame({}));
onPress("restore", () => {
  const { cleared } = state;
  state.cleared = null;
  if (cleared) change(cleared);
  scrollTo(0, 0);
});
onPress("undo", () => change(state.chosen === null ? { moves: movesTo(lastOwnTurn()) } : state.game));
onPress("hint", () => ask({ wantsHint: true, ahead: null }));
onPress("longer", () => ask({ wantsLongerReview: true }));
onPress("again", () => {
  const step = state.steps[secondChance()];
  const changesSide = state.game.opponent !== "human" && step.turn !== state.game.you;
  change({ moves: movesTo(secondChance()), you: step.turn });
  if (changesSide) showNews(`You now play ${sideName(step.turn, step)}.`);
  scrollTo(0, 0);
});

onPress("back", () => ask({ ahead: shownLine().length - 1 }));
onPress("forward", () => ask({ ahead: shownLine().length + 1 }));
onPress("whole", () => ask({ ahead: shownLine().length > 0 ? 0 : provenLine().length }));

onPress("copy", copyGame);
onPress("save", saveSgf);
onPress("open", () => filePicker.click());
filePicker.addEventListener("change", () => {
  for (const file of filePicker.files ?? []) loadFile(file);
  // Or choosing the same file again would be no change.
  filePicker.value = "";
});
paste.addEventListener("submit", (event) => {
  event.preventDefault();
  moveNoticesTo(paste);
  loadPaste();
});

addEventListener("popstate", () => {
  moveNoticesTo(board);
  openAddress();
});
ignoreStrayClicks();
openAddress();
