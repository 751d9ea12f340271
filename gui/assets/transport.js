// Carries a question to the server. `noughts.html` has `file/transport.js` in place of this.

/** @typedef {(route: string, query: string, signal: AbortSignal) => Promise<{status: number, body: string}>} Transport */

/** @type {Transport} */
export async function send(route, query, signal) {
  try {
    const response = await fetch(`api/${route}?${query}`, { signal });
    return { status: response.status, body: await response.text() };
  } catch {
    throw new Error("the server does not answer. Is noughts-gui still running?");
  }
}
