// The game as the page's address holds it. `docs/page.md` describes the format.

/** What an address means by each parameter that it leaves out. The engine fills in the blank rules. */
export const DEFAULT_GAME = {
  position: "empty",
  size: "",
  k: "",
  misere: "",
  digits: "",
  moves: "",
  given: "",
  at: "",
  you: "",
  opponent: "perfect",
  analysis: "false",
};

/** @typedef {typeof DEFAULT_GAME} Game */

/**
 * As for the routes, a switch with no value is on.
 * @type {(value: string) => string}
 */
const readSwitch = (value) => ({ "": "true", 1: "true", 0: "false" })[value] ?? value.toLowerCase();

/** @type {Record<string, (value: string) => string>} */
const SPELLINGS = { misere: readSwitch, analysis: readSwitch, you: (side) => side.toUpperCase() };

/** The parameters that only the page reads, and what each may hold. The engine checks the others. */
const FORMS = /** @type {const} */ ([
  ["you", /^[XO]?$/, "X or O"],
  ["analysis", /^(true|false)$/, "true or false"],
  ["given", /^\d*$/, "a number of moves"],
  ["at", /^\d*$/, "a number of moves"],
]);

/** @returns {{game: Game, faults: string[]}} A fault is a parameter that was left out, and why. */
export function readAddress() {
  const known = [...new URLSearchParams(location.search)].filter(([name]) => Object.hasOwn(DEFAULT_GAME, name));
  const game = { ...DEFAULT_GAME, ...Object.fromEntries(known.map(([name, value]) => [name, SPELLINGS[name]?.(value) ?? value])) };
  const unusable = FORMS.filter(([name, form]) => !form.test(game[name]));
  for (const [name] of unusable) game[name] = DEFAULT_GAME[name];
  return { game, faults: unusable.map(([name, , expected]) => `“${name}” in the address must be ${expected}, so it is left out`) };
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
