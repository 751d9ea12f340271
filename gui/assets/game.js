// Keeps the state in step with the engine, and the address in step with the state.

/** @import {Game} from "./address.js" */
/** @import {Replay} from "./api.js" */
/** @import {Need} from "./requests.js" */
import { DEFAULT_GAME, readQuery, writeAddress } from "./address.js";
import * as api from "./api.js";
import { join } from "./dom.js";
import { showError } from "./notices.js";
import { pursue } from "./requests.js";
import { isComputersTurn, isInProgress, latest, longerReview, shown, showsAnalysis, showsHint, showsReview, state } from "./state.js";
import { draw } from "./view.js";
import { allOf, moveList } from "./words.js";

/** Milliseconds that the computer seems to think at least, so that its move can be followed. */
const PAUSE = 300;
/** The parts of a game that the engine may refuse. The earlier ones are given up first. */
const REFUSABLE = /** @type {const} */ (["position", "digits", "rows", "misere", "k", "size"]);

/**
 * How the next confirmed game is saved. The user's changes get an entry each, which Back undoes, and
 * the computer's reply joins that entry. An address that did not open whole is left as it is.
 * @type {"pushState" | "replaceState" | null}
 */
let saving = null;

export function openAddress() {
  const { game, faults } = readQuery(location.search);
  saving = "replaceState";
  state.cleared = null;
  if (faults.length > 0) reportLoss(faults.join("; "));
  want(game, null);
}

/**
 * New moves bring the board to the end of the game, and end its review. Any other change leaves it at its step.
 * @param {Partial<Game>} changes
 * @param {number | null} chosen The cell to mark at once, if the change is a move.
 */
export function change(changes, chosen = null) {
  saving = "pushState";
  want({ ...(state.wanted ?? state.game), ...("moves" in changes && { at: "", review: "" }), ...changes }, chosen);
}

/**
 * Changes to another game. One that is in progress is kept, in case this was a slip.
 * @param {Partial<Game>} changes
 */
export function replaceGame(changes) {
  if (isInProgress()) state.cleared = state.game;
  change({ position: "empty", moves: "", ...changes });
}

/** @param {number} at */
export function showStep(at) {
  if (state.wanted) return;
  Object.assign(state, { game: { ...state.game, at: stepInAddress(at) }, ahead: null, wantsHint: false });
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
  Object.assign(state, { wanted, chosen, pasted: null, ahead: null, wantsHint: false });
  advance();
}

/** Asks the engine for what the page lacks, and draws the page. Each answer leads here again, until nothing is lacking. */
export function advance() {
  pursue(needs().filter((need) => !!need), advance);
  draw();
}

/**
 * The most urgent come first. Only the analysis and the hint depend on the step that is shown, so stepping restarts no other search.
 * @returns {(Need | false | null)[]}
 */
function needs() {
  const { pasted, wanted } = state;
  if (wanted) return [pasted, { goal: "the game", subject: wanted, meet: (signal) => load(wanted, signal) }, reviewNeed()];
  if (isComputersTurn(latest())) return [pasted, { goal: "the opponent’s move", subject: latest(), meet: playReply }];

  const step = shown();
  const isOpen = step.status === "ongoing";
  /** @type {Need} */
  const analysis = { goal: "the analysis", subject: step, meet: async (signal) => (step.analysis = await api.analyse(step, signal)) };
  /** @type {Need} */
  const hint = { goal: "a hint", subject: step, meet: async (signal) => (step.hint = await api.hint(step, signal)) };
  return [pasted, isOpen && showsAnalysis() && !step.analysis && analysis, isOpen && showsHint() && !step.hint && hint, reviewNeed()];
}

/** @returns {Need | null} */
function reviewNeed() {
  const [{ steps, wantsLongerReview }, end] = [state, latest()];
  if (steps.length < 2 || !showsReview()) return null;
  const seconds = end.review ? wantsLongerReview && longerReview() : api.SEARCH_SECONDS;
  if (!seconds) return null;
  /** @param {AbortSignal} signal */
  const meet = async (signal) => {
    end.review = { ...(await api.review(steps, seconds, signal)), seconds };
    state.wantsLongerReview = false;
  };
  return { goal: "the review", subject: end, meet, seconds };
}

/**
 * There is always a board to play on: a game that the engine refuses loses as few of its parts as will do.
 * @type {(wanted: Game, signal: AbortSignal) => Promise<void>}
 */
async function load(wanted, signal) {
  /** @type {Error | undefined} */
  let refusal;
  for (const parts of subsets(REFUSABLE.filter((part) => wanted[part]))) {
    const losesMarks = parts.includes("position") || parts.includes("size");
    const game = { ...wanted, ...Object.fromEntries(parts.map((part) => [part, DEFAULT_GAME[part]])), ...(losesMarks && { moves: "" }) };
    try {
      const replay = await api.replay(game, signal);
      const effects = parts.map((part) => (part === "position" ? "the board is empty" : `“${part}” is left out`));
      return accept(game, replay, refusal && `${refusal.message}, so ${allOf(effects)}`);
    } catch (cause) {
      if (!(cause instanceof api.Refusal)) throw cause;
      refusal ??= cause;
    }
  }
  reportLoss(`${refusal?.message}, so the board is empty`);
  state.wanted = DEFAULT_GAME;
}

/**
 * The smallest come first.
 * @template T
 * @param {T[]} items
 */
function subsets(items) {
  /** @type {T[][]} */
  const sets = [[]];
  for (const item of items) sets.push(...sets.map((set) => [...set, item]));
  return sets.sort((one, other) => one.length - other.length);
}

/** @type {(wanted: Game, replay: Replay, refused?: string) => void} */
function accept(wanted, { steps, unplayed, opponents, opponent, sgf }, refused) {
  // What the engine has said of the steps holds for as long as the two games are the same.
  const fork = steps.findIndex((step, at) => step.full_form !== state.steps[at]?.full_form);
  const [shared, end] = [fork < 0 ? steps.length : fork, latest()];
  state.steps = [...state.steps.slice(0, shared), ...steps.slice(shared)];
  if (latest() !== end) state.wantsLongerReview = false;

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
  Object.assign(state, { opponents, sgf, wanted: null, chosen: null });

  const losses = join(
    "; ",
    refused,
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
  const replay = await api.replay({ ...state.game, moves: join(",", state.game.moves, name) }, signal);
  // The user may have gone to another step meanwhile, so the game is read again.
  accept(state.game, replay);
}
