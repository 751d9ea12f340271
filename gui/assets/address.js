// The game as the page's address holds it. `docs/page.md` describes the format.

/** What an address means by each parameter that it leaves out. The engine fills in the blank rules. */
export const DEFAULT_GAME = {
  position: "empty",
  size: "",
  k: "",
  misere: "",
  rows: "",
  digits: "",
  moves: "",
  given: "",
  at: "",
  you: "",
  opponent: "perfect",
  analysis: "false",
  review: "",
};

/** @typedef {typeof DEFAULT_GAME} Game */

/**
 * As for the routes, a switch with no value is on.
 * @type {(value: string) => string}
 */
const readSwitch = (value) => ({ "": "true", 1: "true", 0: "false" })[value] ?? value.toLowerCase();

/** @type {Record<string, (value: string) => string>} */
const SPELLINGS = { misere: readSwitch, analysis: readSwitch, review: readSwitch, you: (side) => side.toUpperCase() };

/** The parameters that only the page reads, and what each may hold. The engine checks the others. */
const FORMS = /** @type {const} */ ([
  ["you", /^[XO]?$/, "X or O"],
  ["analysis", /^(true|false)$/, "true or false"],
  ["review", /^(true|false)?$/, "true or false"],
  ["given", /^\d*$/, "a number of moves"],
  ["at", /^\d*$/, "a number of moves"],
]);

/** @param {string} name */
const isKnown = (name) => Object.hasOwn(DEFAULT_GAME, name);

/** @type {(query: string) => {game: Game, faults: string[]}} A fault is a parameter that was left out, and why. */
export function readQuery(query) {
  const known = [...new URLSearchParams(query)].filter(([name]) => isKnown(name));
  const game = { ...DEFAULT_GAME, ...Object.fromEntries(known.map(([name, value]) => [name, SPELLINGS[name]?.(value) ?? value])) };
  const unusable = FORMS.filter(([name, form]) => !form.test(game[name]));
  for (const [name] of unusable) game[name] = DEFAULT_GAME[name];
  return { game, faults: unusable.map(([name, , expected]) => `“${name}” in the address must be ${expected}, so it is left out`) };
}

/** One line with a `?`, unless it starts with a bracket as JSON and SGF do; or one `name=value`, or several joined by `&`. */
const ADDRESS = /^(?![[{(])[^?\n]*\?(?<afterPath>[^#\n]*)(#.*)?$|^(?<alone>\w+=([^\s=]*|[^&\n]*&.*))$/;

/**
 * Reads a text that is an address of this page, on any host or disk. Any other text gives null.
 * @param {string} text
 */
export function readPastedAddress(text) {
  const { afterPath, alone } = ADDRESS.exec(text.trim())?.groups ?? {};
  const query = afterPath ?? alone ?? "";
  const names = [...new URLSearchParams(query).keys()];
  if (!query.includes("=") || !names.some(isKnown)) return null;
  const { game, faults } = readQuery(query);
  // These may have been meant as part of the game.
  const unknown = names.filter((name) => !isKnown(name)).map((name) => `“${name}” is no part of an address, so it is left out`);
  return { game, faults: [...faults, ...unknown] };
}

/** @param {Game} game */
export function writeQuery(game) {
  const query = new URLSearchParams(Object.entries(game).filter(([, value]) => value));
  // Slashes, commas and colons need no escaping here, and the address reads better without it.
  return `?${query}`.replace(/%2F|%2C|%3A/g, decodeURIComponent);
}

/** @type {(game: Game, method: "pushState" | "replaceState") => void} */
export function writeAddress(game, method) {
  const search = writeQuery(game);
  if (search !== location.search) history[method](null, "", search);
}
