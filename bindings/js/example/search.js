// `analyze`, in a worker. A new question cancels the old one.

/** @import {Analysis, Options} from "noughts" */

const startWorker = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

let worker = startWorker();
/** @type {((reason: Error) => void) | null} Fails the question that is under way. */
let abandon = null;

/**
 * @param {string} position
 * @param {Options} [options]
 * @returns {Promise<Analysis>}
 */
export function search(position, options = {}) {
  if (abandon) {
    // A worker hears no message while it searches, so the only way to cancel is to end it.
    worker.terminate();
    worker = startWorker();
    abandon(new DOMException("a new question took its place", "AbortError"));
  }
  return new Promise((resolve, reject) => {
    abandon = reject;
    worker.onerror = () => reject(new Error("the worker has failed"));
    worker.onmessage = ({ data: { analysis, error } }) => {
      abandon = null;
      if (error) reject(error);
      else resolve(analysis);
    };
    worker.postMessage({ position, options });
  });
}
