// The controls for the players and the rules.

/** @import {Game} from "./address.js" */
/** @import {Board} from "./api.js" */
import { element } from "./dom.js";
import { sideName } from "./words.js";

const menus = ["you", "opponent", "size", "k", "rows"].map((id) => element(id, HTMLSelectElement));
const [you, opponent, size, k, rows] = menus;
const [misere, analysis] = ["misere", "analysis"].map((id) => element(id, HTMLInputElement));

const SIZES = ["3x3", "4x3", "4x4", "5x4", "5x5", "6x5", "6x6", "7x7", "8x8", "9x9", "15x15"];

/** @param {string} name */
function playerLabel(name) {
  if (name === "human") return "A friend";
  return name.replace(/^depth:(\d+)$/, "sees $1 ahead").replace(/^./, (initial) => initial.toUpperCase());
}

/** @type {(select: HTMLSelectElement, values: string[], chosen: string, label?: (value: string) => string) => void} */
function fill(select, values, chosen, label = String) {
  // Replacing the options would close a menu that is open.
  if (`${[...select.options].map(({ text }) => text)}` !== `${values.map(label)}`) {
    select.replaceChildren(...values.map((value) => new Option(label(value), value)));
  }
  select.value = chosen;
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {string[]} opponents Those that can play under these rules.
 */
export function drawSettings(game, board, opponents) {
  const lengths = Array.from({ length: Math.max(board.width, board.height) - 1 }, (_, at) => `${at + 2}`);
  fill(you, ["X", "O"], game.you, (side) => sideName(side, board));
  you.disabled = game.opponent === "human";
  fill(opponent, [...opponents, "human"], game.opponent, playerLabel);
  fill(size, [...new Set([...SIZES, game.size])], game.size, (value) => value.replace("x", " × "));
  fill(k, lengths, game.k);
  rows.value = board.rows ?? "down";
  misere.checked = game.misere === "true";
  analysis.checked = game.analysis === "true";
}

/** @param {(control: Element, changes: Partial<Game>) => void} listener */
export function onSettingChanged(listener) {
  for (const menu of menus) menu.addEventListener("change", () => listener(menu, { [menu.id]: menu.value }));
  for (const box of [misere, analysis]) box.addEventListener("change", () => listener(box, { [box.id]: `${box.checked}` }));
}
