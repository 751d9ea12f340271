// Keeps the state in step with the engine, and the address in step with the state.

/** @import {Game} from "./address.js" */
/** @import {Replay} from "./api.js" */
import { DEFAULT_GAME, readAddress, writeAddress } from "./address.js";
import * as api from "./api.js";
import { join } from "./dom.js";
import { showError } from "./notices.js";
import { cancel, request } from "./requests.js";
import { isComputersTurn, latest, shown, showsAnalysis, showsHint, showsReview, state } from "./state.js";
import { draw } from "./view.js";
import { moveList } from "./words.js";

/** Milliseconds that the computer seems to think at least, so that its move can be followed. */
const PAUSE = 300;
/** Seconds for each longer review of a game. The last is the most that the route allows. */
const LONGER_REVIEWS = [5, 30];

/**
 * How the next confirmed game is saved. The user's changes get an entry each, which Back undoes, and
 * the computer's reply joins that entry. An address that did not open whole is left as it is.
 * @type {"pushState" | "replaceState" | null}
 */
let saving = null;

export function openAddress() {
  const { game, faults } = readAddress();
  saving = "replaceState";
  if (faults.length > 0) reportLoss(faults.join("; "));
  want(game, null);
}

/**
 * New moves bring the board to the end of the game. Any other change leaves it at its step.
 * @param {Partial<Game>} changes
 * @param {number | null} chosen The cell to mark at once, if the change is a move.
 */
export function change(changes, chosen = null) {
  saving = "pushState";
  want({ ...(state.wanted ?? state.game), ...("moves" in changes && { at: "" }), ...changes }, chosen);
}

/** @param {number} at */
export function showStep(at) {
  state.game = { ...state.game, at: stepInAddress(at) };
  state.wantsHint = false;
  advance();
  if (saving) writeAddress(state.game, saving);
}

/**
 * An address names no step for the end of the game.
 * @type {(at: number) => string}
 */
const stepInAddress = (at) => (at < state.steps.length - 1 ? `${at}` : "");

/** @type {(wanted: Game, chosen: number | null) => void} */
function want(wanted, chosen) {
  Object.assign(state, { wanted, chosen, wantsHint: false, wantsLongerReview: false });
  advance();
}

/** Draws the page, and asks the engine for the most urgent thing that it lacks, until it lacks nothing. */
export function advance() {
  cancel();
  draw();
  const { wanted, steps, review } = state;
  if (wanted) return request("the game", (signal) => load(wanted, signal), advance);
  if (isComputersTurn(latest())) return request("the opponent’s move", playReply, advance);

  const step = shown();
  if (showsAnalysis() && step.status === "ongoing" && !step.analysis) {
    return request("the analysis", async (signal) => (step.analysis = await api.analyse(step, signal)), advance);
  }
  if (showsHint() && step.status === "ongoing" && !step.hint) {
    return request("a hint", async (signal) => (step.hint = await api.hint(step, signal)), advance);
  }
  if (showsReview() && steps.length > 1 && (!review || state.wantsLongerReview)) {
    const seconds = review ? (LONGER_REVIEWS.find((longer) => longer > review.seconds) ?? review.seconds) : api.SEARCH_SECONDS;
    return request("the review", (signal) => loadReview(seconds, signal), advance, seconds);
  }
}

/** @type {(wanted: Game, signal: AbortSignal) => Promise<void>} */
async function load(wanted, signal) {
  try {
    accept(wanted, await api.replay(wanted, signal));
  } catch (cause) {
    if (!(cause instanceof api.Refusal) || wanted === DEFAULT_GAME) throw cause;
    // There is always a board to play on: first the marks are given up, and then the rules.
    state.wanted = wanted.position === "empty" ? DEFAULT_GAME : { ...wanted, position: "empty", moves: "" };
    reportLoss(`${cause.message}, so the board is empty`);
  }
}

/** @type {(wanted: Game, replay: Replay) => void} */
function accept(wanted, { steps, unplayed, opponents, opponent }) {
  const known = state.steps;
  state.steps = steps.map((step, at) => (known[at]?.full_form === step.full_form && known[at].move === step.move ? known[at] : step));
  if (known.length !== steps.length || state.steps.some((step, at) => step !== known[at])) state.review = null;

  const last = steps.length - 1;
  // If the address does not say whose side the user is on, none of its moves is theirs.
  const given = wanted.you ? Math.min(Number(wanted.given), last) : last;
  state.game = {
    ...wanted,
    ...api.queryOf(steps[0]),
    digits: "",
    moves: moveList(steps),
    given: given > 0 ? `${given}` : "",
    at: stepInAddress(wanted.at ? Number(wanted.at) : last),
    you: wanted.you || latest().turn,
    opponent: wanted.opponent === "human" ? "human" : (opponent ?? DEFAULT_GAME.opponent),
  };
  Object.assign(state, { opponents, wanted: null, chosen: null });

  const losses = join(
    "; ",
    unplayed && `${unplayed}, so the game stops at move ${last}`,
    !opponent && wanted.opponent !== "human" && `there is no “${wanted.opponent}” opponent for this game, so Perfect plays`,
  );
  if (losses) reportLoss(losses);
  if (saving) writeAddress(state.game, saving);
  saving &&= "replaceState";
}

/**
 * Says what part of the wanted game could not be kept.
 * @param {string} message
 */
function reportLoss(message) {
  if (saving === "replaceState") saving = null;
  showError(join(" ", `${message}.`, saving && "Back undoes this change."));
}

/** @param {AbortSignal} signal */
async function playReply(signal) {
  const pause = new Promise((resolve) => setTimeout(resolve, PAUSE));
  const [{ name }] = await Promise.all([api.reply(latest(), state.game.opponent, signal), pause]);
  await load({ ...state.game, moves: join(",", state.game.moves, name) }, signal);
}

/** @type {(seconds: number, signal: AbortSignal) => Promise<void>} */
async function loadReview(seconds, signal) {
  state.review = { ...(await api.review(state.steps[0], state.game.moves, seconds, signal)), seconds };
  state.review.moves.forEach((move, index) => (state.steps[index + 1].reviewed = move));
  state.wantsLongerReview = false;
}
