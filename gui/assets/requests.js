// Runs one request at a time, so that a late answer cannot land in another game.

import { clearTrouble, showTrouble } from "./notices.js";

/** Milliseconds after which a request counts as slow. */
const PATIENCE = 4000;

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
 */
export async function request(goal, task, next) {
  cancel();
  const { signal } = (pending = new AbortController());
  /** @type {(message: string) => void} */
  const report = (message) => {
    if (!signal.aborted) showTrouble(message, () => request(goal, task, next));
  };
  const timer = setTimeout(report, PATIENCE, `Still waiting for ${goal}.`);
  try {
    await task(signal);
  } catch (cause) {
    return report(`Could not get ${goal}: ${cause instanceof Error ? cause.message : cause}`);
  } finally {
    clearTimeout(timer);
  }
  if (!signal.aborted) next();
}
