// The controls for the players and the rules.

/** @import {Game} from "./address.js" */
/** @import {Board} from "./api.js" */
import { element } from "./dom.js";

const [you, opponent, size, k] = ["you", "opponent", "size", "k"].map((id) => element(id, HTMLSelectElement));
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
  if (`${[...select.options].map(({ value }) => value)}` !== `${values}`) {
    select.replaceChildren(...values.map((value) => new Option(label(value), value)));
  }
  select.value = chosen;
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {string[]} opponents Those that can play under these rules.
 */
export function drawSettings(game, { width, height }, opponents) {
  const lengths = Array.from({ length: Math.max(width, height) - 1 }, (_, at) => `${at + 2}`);
  you.value = game.you;
  you.disabled = game.opponent === "human";
  fill(opponent, [...opponents, "human"], game.opponent, playerLabel);
  fill(size, [...new Set([...SIZES, game.size])], game.size, (value) => value.replace("x", " × "));
  fill(k, lengths, game.k);
  misere.checked = game.misere === "true";
  analysis.checked = game.analysis === "true";
}

/** @param {(control: Element, changes: Partial<Game>) => void} listener */
export function onSettingChanged(listener) {
  for (const menu of [you, opponent, k]) menu.addEventListener("change", () => listener(menu, { [menu.id]: menu.value }));
  for (const box of [misere, analysis]) box.addEventListener("change", () => listener(box, { [box.id]: `${box.checked}` }));
  size.addEventListener("change", () => listener(size, { size: size.value, k: "", position: "empty", moves: "" }));
}
