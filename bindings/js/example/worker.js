// Searches on a thread of its own, so that the page stays alive.

import { analyze } from "noughts";

/** @param {MessageEvent<{position: string, options: import("noughts").Options}>} question */
onmessage = ({ data: { position, options } }) => {
  try {
    postMessage({ analysis: analyze(position, options) });
  } catch (error) {
    postMessage({ error });
  }
};
