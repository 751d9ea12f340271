// The list of moves. The bar over each move says who should win after it, which makes the graph.

/** @import {ReviewedMove, Side, Step, Value} from "./api.js" */
import { childIndex, element, html, join } from "./dom.js";
import { moveNumber, other } from "./words.js";

const [section, list, previous, next] = ["history", "moves", "previous", "next"].map((id) => element(id, HTMLElement));

/** The step that the board shows. */
let current = 0;

/** @type {(side: Side, value: Value) => string} */
const favourite = (side, value) => (value === "win" ? side : value === "loss" ? other(side) : (value ?? "unproven"));

/**
 * @param {Step[]} steps
 * @param {number} at
 * @param {ReviewedMove[] | null} reviewed The first moves, as far as they are reviewed. Null hides the graph.
 */
export function drawMoves(steps, at, reviewed) {
  const hasMoved = at !== current || steps.length !== list.children.length;
  current = at;
  // The buttons are kept, so that the focus stays on them.
  while (list.children.length > steps.length) list.lastChild?.remove();
  while (list.children.length < steps.length) list.append(html("button"));
  const buttons = [...list.querySelectorAll("button")];

  buttons.forEach((button, index) => {
    const isStart = index === 0;
    const move = reviewed?.[isStart ? 0 : index - 1];
    const result = move && favourite(move.side, isStart ? move.before : move.after);
    const blunder = !isStart && move?.blunder && "blunder";
    const side = isStart ? "" : steps[index - 1].turn;
    const name = steps[index].name ?? "start";
    const number = isStart ? "" : `${moveNumber(steps[index])}`;
    button.replaceChildren(html("i", "", result), html("small", number), html("span", blunder ? `${name}?` : name));
    button.className = join(" ", side, blunder);
    button.title = button.ariaLabel = join(", ", isStart ? "Start" : `Move ${number}: ${side} ${name}`, blunder, result?.replace(/^[XO]$/, "$& should win"));
    button.ariaCurrent = index === at ? "step" : null;
    button.tabIndex = index === at ? 0 : -1;
  });
  section.classList.toggle("graphed", reviewed !== null);
  previous.ariaDisabled = `${at === 0}`;
  next.ariaDisabled = `${at === steps.length - 1}`;

  if (!hasMoved) return;
  scrollToCurrent();
  if (list.contains(document.activeElement)) buttons[at].focus();
}

function scrollToCurrent() {
  const button = list.querySelectorAll("button")[current];
  if (button) list.scrollLeft = button.offsetLeft + (button.offsetWidth - list.clientWidth) / 2;
}

// The list narrows when the graph's axis appears beside it.
new ResizeObserver(scrollToCurrent).observe(list);

/** @param {(at: number) => void} listener */
export function onStepChosen(listener) {
  /** @type {(at: number) => void} */
  const choose = (at) => list.children[at] && listener(at);
  list.addEventListener("click", (event) => choose(childIndex(list, event)));
  previous.addEventListener("click", () => choose(current - 1));
  next.addEventListener("click", () => choose(current + 1));
  list.addEventListener("keydown", (event) => {
    const at = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: list.children.length - 1 }[event.key];
    if (at === undefined || event.altKey) return;
    event.preventDefault();
    choose(at);
  });
}
