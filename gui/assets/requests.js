// Runs the requests that the page needs, and stops the others, so that a late answer cannot land in another game.

import { SEARCH_SECONDS } from "./api.js";
import { clearTrouble, showTrouble } from "./notices.js";

/** Seconds beyond a search's own time after which a request counts as slow. */
const PATIENCE = 3;

/**
 * Something that the page lacks. Two needs are the same if they have one goal and one subject.
 * @typedef {object} Need
 * @property {string} goal To follow "waiting for".
 * @property {object} subject
 * @property {(signal: AbortSignal) => Promise<unknown>} meet
 * @property {number} [seconds] The time that its search is given.
 */

/** @type {Map<Need, AbortController>} A request that has failed stays here, until it is asked again or no longer needed. */
const begun = new Map();

/** @type {(one: Need, other: Need) => boolean} */
const isSame = (one, other) => one.goal === other.goal && one.subject === other.subject;

/**
 * Begins the first of `needs`. The others wait for their turn, but those that have begun already go on.
 * @param {Need[]} needs
 * @param {() => void} next Called when a need is met, or is to be asked again.
 */
export function pursue(needs, next) {
  for (const need of begun.keys()) {
    if (!needs.some((current) => isSame(current, need))) end(need);
  }
  if (needs.length > 0 && ![...begun.keys()].some((need) => isSame(need, needs[0]))) begin(needs[0], next);
}

/**
 * Ending a request also stops its search.
 * @param {Need} need
 */
function end(need) {
  begun.get(need)?.abort();
  begun.delete(need);
}

/** @type {(need: Need, next: () => void) => Promise<void>} */
async function begin(need, next) {
  const { goal, meet, seconds = SEARCH_SECONDS } = need;
  const controller = new AbortController();
  const { signal } = controller;
  begun.set(need, controller);

  const moveOn = () => {
    end(need);
    next();
  };
  /** @param {string} message */
  const report = (message) => {
    if (signal.aborted) return;
    showTrouble(message, moveOn);
    signal.addEventListener("abort", clearTrouble);
  };
  const timer = setTimeout(report, (seconds + PATIENCE) * 1000, `Still waiting for ${goal}.`);
  try {
    await meet(signal);
  } catch (cause) {
    return report(`Could not get ${goal}: ${cause instanceof Error ? cause.message : cause}`);
  } finally {
    clearTimeout(timer);
  }
  if (!signal.aborted) moveOn();
}
