// Runs one request at a time, so that a late answer cannot land in another game.

import { SEARCH_SECONDS } from "./api.js";
import { clearTrouble, showTrouble } from "./notices.js";

/** Seconds beyond a search's own time after which a request counts as slow. */
const PATIENCE = 3;

let pending = new AbortController();

/** Abandons the request under way, which also stops its search. */
export function cancel() {
  pending.abort();
  clearTrouble();
}

/**
 * Runs `task` in place of the request under way, and calls `next` when it has succeeded.
 * @param {string} goal What it is for, to follow "waiting for".
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 * @param {() => void} next
 * @param {number} seconds The time that its search is given.
 */
export async function request(goal, task, next, seconds = SEARCH_SECONDS) {
  cancel();
  const { signal } = (pending = new AbortController());
  /** @type {(message: string) => void} */
  const report = (message) => {
    if (!signal.aborted) showTrouble(message, () => request(goal, task, next, seconds));
  };
  const timer = setTimeout(report, (seconds + PATIENCE) * 1000, `Still waiting for ${goal}.`);
  try {
    await task(signal);
  } catch (cause) {
    return report(`Could not get ${goal}: ${cause instanceof Error ? cause.message : cause}`);
  } finally {
    clearTimeout(timer);
  }
  if (!signal.aborted) next();
}
