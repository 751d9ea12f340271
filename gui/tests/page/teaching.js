// The moves, the graph, the lesson after a loss, reasons and hints.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, cell, listsMoves, newPage, open, press, shows, text, visit } from "./support.js";

/** O's first move loses. */
const LOST = { moves: "b2,b1,a1,c3,a3,a2,c1", you: "O" };

const labels = (page) => page.locator("#moves button").evaluateAll((buttons) => buttons.map(({ ariaLabel }) => ariaLabel));

test("the graph says who should win after each move, and marks the blunders", async () => {
  const page = await open({ moves: "b2,b1,b3,a2", opponent: "human" });
  assert.deepEqual(await labels(page), ["Start", "Move 1: X b2", "Move 2: O b1", "Move 3: X b3", "Move 4: O a2"]);
  await page.getByLabel("Analysis").check();
  await page.locator("#moves .blunder").first().waitFor();
  assert.deepEqual(await labels(page), [
    "Start, draw",
    "Move 1: X b2, draw",
    "Move 2: O b1, blunder, X should win",
    "Move 3: X b3, blunder, draw",
    "Move 4: O a2, blunder, X should win",
  ]);
});

test("one can step through a game, and play on from any step", async () => {
  const page = await open(LOST);
  await page.getByRole("button", { name: /^Move 2: O b1, blunder/ }).click();
  await shows(page, "position", ".O./.X./... x");
  await shows(page, "comment", /^A blunder\. b1 loses/);
  await page.getByLabel("Analysis").check();
  await shows(page, "detail", "O played b1. For X: win in 5.");
  await page.locator("#moves [aria-current]").focus();
  await page.keyboard.press("ArrowRight");
  await shows(page, "status", "Move 3 of 7");
  await page.keyboard.press("Home");
  await shows(page, "position", ".../.../... x");
  await press(page, "Next move");
  await listsMoves(page, LOST.moves.split(","));

  await cell(page, "a1").click();
  await page.waitForURL(/moves=b2,a1,\w\d&/);
});

test("a loss names the move that gave it away, and can be tried again from there", async () => {
  const page = await open(LOST);
  await shows(page, "status", "You lose");
  await shows(page, "why", /^Move 2 gave the game away\. b1 loses in 6.*a1, c1, a3 or c3/);
  await press(page, "Try again from there");
  await listsMoves(page, ["b2"]);
  await shows(page, "status", "Your move");
  assert.ok(await page.locator("#lesson").isHidden());

  await visit(page, { ...LOST, you: "X" });
  await page.locator("#moves .blunder").waitFor();
  assert.ok(await page.locator("#lesson").isHidden());
});

test("a loss beyond the tables can be tried again too", async () => {
  const page = await open({ size: "8x8", moves: "a1,c4,h1,d4,a8,e4,h8,f4,b4,g4", you: "X" });
  await press(page, "Try again from there");
  await shows(page, "status", "Your move");
  // How far back it goes depends on what the search proves in its time.
  assert.doesNotMatch(page.url(), /b4/);
});

test("a move's reason and traps show on hover and on focus", async () => {
  const page = await open({ moves: "a1,b2,b1", analysis: true });
  await shows(page, "reason", /^Best: c1 .*blocks/);
  await cell(page, "c3").hover();
  await shows(page, "reason", /^c3 loses in 2/);
  await page.mouse.move(0, 0);
  await cell(page, "c1").focus();
  await shows(page, "reason", /^c1 .*blocks.*4 of X's 5 replies lose/);
});

test("a hint marks a cell and says why, until the next move, on every board", async () => {
  const page = await newPage();
  for (const size of BOARDS) {
    await visit(page, { size, k: 3, moves: "a1,a3,b1,b3", opponent: "human" });
    await press(page, "Hint");
    await shows(page, "reason", /^Hint: c1 wins/);
    assert.equal(await page.locator(".cell.hint").getAttribute("aria-label"), "c1, empty, hint");
    await cell(page, "c1").click();
    await shows(page, "status", "X wins");
    assert.equal(await text(page, "reason"), "");
  }
});
