// Answers the questions of `transport.js`.

import { answer, initSync } from "../dist/wasm/noughts_gui.js";

/** @param {MessageEvent<{module: WebAssembly.Module, route: string, query: string}>} message */
onmessage = ({ data: { module, route, query } }) => {
  // Only the first call does anything.
  initSync({ module });
  const reply = answer(route, query);
  postMessage({ status: reply.status, body: reply.body });
  reply.free();
};
