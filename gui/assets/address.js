// The game as the page's address holds it. `docs/page.md` describes the format.

/** What an address means by each parameter that it leaves out. The server fills in the blank rules. */
export const DEFAULT_GAME = {
  position: "empty",
  size: "",
  k: "",
  misere: "",
  digits: "",
  moves: "",
  you: "",
  opponent: "perfect",
  analysis: "false",
};

/** @typedef {typeof DEFAULT_GAME} Game */

/** @returns {Game} */
export function readAddress() {
  const known = [...new URLSearchParams(location.search)].filter(([name]) => Object.hasOwn(DEFAULT_GAME, name));
  // As for the server, `misere` with no value is on.
  const values = known.map(([name, value]) => [name, name === "misere" ? value || "true" : value]);
  return { ...DEFAULT_GAME, ...Object.fromEntries(values) };
}

/**
 * @param {Game} game
 * @param {"pushState" | "replaceState"} method
 */
export function writeAddress(game, method) {
  const query = new URLSearchParams(Object.entries(game).filter(([, value]) => value));
  // Slashes, commas and colons need no escaping here, and the address reads better without it.
  const search = `?${query}`.replace(/%2F|%2C|%3A/g, decodeURIComponent);
  if (search !== location.search) history[method](null, "", search);
}
