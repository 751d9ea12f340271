// The list of moves. The bar over each move says who should win after it, which makes the graph.

/** @import {ReviewedMove, Side, Step, Value} from "./api.js" */
import { childIndex, element, html, join } from "./dom.js";
import { faultOf, looks, moveNumber, other } from "./words.js";

const [section, list, previous, next] = ["history", "moves", "previous", "next"].map((id) => element(id, HTMLElement));

/** What follows a move's name. As in chess, `?!` is less sure than `?`. */
const SIGNS = { blunder: "?", "turning move": "?!", "missed win": "?!" };
/** Estimates have no one scale, so the graph fits the game's largest. Small ones are not blown up beyond this. */
const LEAST_SCALE = 100;

/** The step that the board shows. */
let current = 0;

/**
 * The bar for a position, and what it means. An estimate's bar is pale, and its length is a share of `fullScale`.
 * @param {Side} side
 * @param {{after: Value, estimate?: number}} worth For `side`.
 * @param {number} fullScale
 */
function drawBar(side, { after, estimate }, fullScale) {
  if (after === "draw") return { bar: html("i", "", "draw"), meaning: "draw" };
  if (after) {
    const winner = after === "win" ? side : other(side);
    return { bar: html("i", "", winner), meaning: `${winner} should win` };
  }
  if (estimate === undefined) return { bar: html("i"), meaning: "unproven" };
  const bar = html("i", "", `estimate ${estimate > 0 ? side : other(side)}`);
  bar.style.setProperty("--share", `${Math.abs(estimate) / fullScale}`);
  return { bar, meaning: `unproven, ${looks(estimate, side)}` };
}

/**
 * @param {Step[]} steps
 * @param {number} at
 * @param {ReviewedMove[] | null} reviewed The first moves, as far as they are reviewed. Null hides the graph.
 */
export function drawMoves(steps, at, reviewed) {
  const hasMoved = at !== current || steps.length !== list.children.length;
  const width = list.scrollWidth;
  current = at;
  // The buttons are kept, so that the focus stays on them.
  while (list.children.length > steps.length) list.lastChild?.remove();
  while (list.children.length < steps.length) list.append(html("button"));
  const buttons = [...list.querySelectorAll("button")];

  const fullScale = Math.max(LEAST_SCALE, ...(reviewed ?? []).map(({ estimate = 0 }) => Math.abs(estimate)));
  buttons.forEach((button, index) => {
    const isStart = index === 0;
    const move = reviewed?.[isStart ? 0 : index - 1];
    const { bar, meaning } = move ? drawBar(move.side, isStart ? { after: move.before } : move, fullScale) : { bar: html("i"), meaning: "" };
    const fault = !isStart && move && faultOf(move);
    const side = isStart ? "" : steps[index - 1].turn;
    const name = steps[index].name ?? "start";
    const number = isStart ? "" : `${moveNumber(steps[index])}`;
    button.replaceChildren(bar, html("small", number), html("span", fault ? name + SIGNS[fault] : name));
    button.className = join(" ", side, fault && fault.replace(" ", "-"));
    button.title = button.ariaLabel = join(", ", isStart ? "Start" : `Move ${number}: ${side} ${name}`, fault, meaning);
    button.ariaCurrent = index === at ? "step" : null;
    button.tabIndex = index === at ? 0 : -1;
  });
  section.classList.toggle("graphed", reviewed !== null);
  previous.ariaDisabled = `${at === 0}`;
  next.ariaDisabled = `${at === steps.length - 1}`;

  // A review's signs widen the buttons.
  if (hasMoved || list.scrollWidth !== width) scrollToCurrent();
  if (hasMoved && list.contains(document.activeElement)) buttons[at].focus();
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
