// The moves, the graph, the lesson after a loss, reasons and hints.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, PHONE, cell, listsMoves, newPage, open, paste, press, shows, text, visit } from "./support.js";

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
  await shows(page, "comment", /^A blunder: b1 loses.* Right was a1, c1, a3 or c3\.$/);
  await page.getByLabel("Analysis").check();
  await shows(page, "detail", "O played b1. For X: win in 5. It is not your turn here.");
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

test("main: a loss names the move that gave it away, and can be tried again from there", async () => {
  const page = await open(LOST);
  await shows(page, "status", "You lose");
  await shows(page, "why", /^Move 2, O at b1, gave the game away: a1, c1, a3 or c3 would have drawn\. b1 loses unless X makes a mistake/);
  await press(page, "Try again from there");
  await listsMoves(page, ["b2"]);
  await shows(page, "status", "Your move");
  assert.ok(await page.locator("#lesson").isHidden());
});

test("a pasted game that was resigned gets its verdict, and trying again says that the side changes", async () => {
  const page = await open();
  await paste(page, "b2,b1,a1,c3,a3,a2");
  await shows(page, "why", /^Move 2, O at b1, gave the game away/);
  await page.reload();
  await press(page, "Try again from there");
  await shows(page, "news", "You now play O.");
  await shows(page, "side", "as O");
  assert.ok(await page.locator("#lesson").isHidden());
});

test("a proven win's line can be stepped through", async () => {
  const page = await open({ moves: "b2,b1", analysis: true, opponent: "human" });
  await press(page, "On along the line");
  await press(page, "On along the line");
  await shows(page, "progress", /^2 of 5: O at /);
  assert.deepEqual((await page.locator(".cell.coming").allTextContents()).sort(), ["1", "2"]);
  await press(page, "Hide the line");
  await page.locator(".best").first().waitFor();
  await press(page, "Show the line");
  assert.deepEqual([await page.locator(".coming.X").count(), await page.locator(".coming.O").count()], [3, 2]);
  await listsMoves(page, ["b2", "b1"]);
});

test("a double-click on “Try again” presses nothing else, and a key on it keeps the focus", async () => {
  for (const screen of [{}, PHONE]) {
    const page = await open(LOST, screen);
    const again = page.getByRole("button", { name: "Try again from there" });
    await again.waitFor();
    // Whatever the layout, a button that would lose the game lies under the second click.
    await again.evaluate((again) => {
      const { left, top } = again.getBoundingClientRect();
      const moveUnder = () => Object.assign(document.getElementById("new").style, { position: "fixed", left: `${left}px`, top: `${top}px`, width: "20rem" });
      again.addEventListener("click", moveUnder);
    });
    await again.dblclick({ delay: 50 });
    await listsMoves(page, ["b2"]);

    await visit(page, LOST);
    await again.press("Enter");
    await listsMoves(page, ["b2"]);
    await page.locator(".cell:focus").waitFor();
  }
});

test("every finished game gets a sentence on what decided it", async () => {
  const page = await newPage();
  for (const [game, why, canTryAgain] of [
    [{ ...LOST, you: "X" }, /^Move 2, O at b1, gave the game away/, false],
    [{ moves: "a1,b2,b1,c1,a3,a2,c2,b3,c3", you: "X" }, /^No move changed the result: with no mistake, it is a draw/, false],
    [{ moves: "a1,b2,b1,c1,a3,a2,b3,c3,c2", you: "O" }, /^Move 8, O at c3, gave the win away: c2 would have won/, true],
    [{ moves: "a1,a2,b1,b2,c3,c2", you: "X" }, /^Move 5, X at c3, gave the game away: c1 would have won/, true],
    [{ position: "XO./.X./... o", moves: "c3,a3,a2,c1", you: "O" }, /^No move changed the result: X could force a win from the start/, false],
  ]) {
    await visit(page, game);
    await shows(page, "why", why);
    assert.equal(await page.locator("#again").isVisible(), canTryAgain, game.moves);
  }
});

test("beyond the tables, a proven blunder is called one", async () => {
  // Here X could have won at once.
  const page = await open({ size: "8x8", moves: "a1,a8,b1,b8,c1,c8,d1,d8,h4,e8", you: "X" });
  await shows(page, "why", /^Move 9, X at h4, gave the game away: e1 would have won/);
  await press(page, "Try again from there");
  await listsMoves(page, ["a1", "a8", "b1", "b8", "c1", "c8", "d1", "d8"]);
});

test("main: a hint gives a reason, and the board shows the lines that it speaks of", async () => {
  const page = await open({ moves: "a1", you: "O" });
  await press(page, "Hint");
  await shows(page, "reason", /^Hint: b2, the centre, keeps the draw: every other move loses/);

  await visit(page, { position: "X.O/.O./..X" });
  await press(page, "Hint");
  await shows(page, "reason", /needs 1 more move at most.*threatens to win at a2 and at b3; O can block only one/);
  assert.equal(await page.locator("#guides line").count(), 3);
});

test("where every move draws, the analysis says so, and suggests the move of tricky", async () => {
  const page = await open({ size: "8x8", k: 8, analysis: true });
  await shows(page, "detail", /Every move draws/);
  await shows(page, "reason", /^Hint: [b-g][2-7] draws, and so does every other move/);
  assert.equal(await page.getByRole("button", { name: /best/ }).count(), 0);
});

test("a move's reason shows on hover and on focus", async () => {
  const page = await open({ moves: "a1,b2,b1", analysis: true });
  await shows(page, "reason", /^Hint: c1 keeps the draw/);
  await cell(page, "c3").hover();
  await shows(page, "reason", /^c3 loses unless X makes a mistake\. X can reply c1/);
  await page.mouse.move(0, 0);
  await cell(page, "c1").focus();
  await shows(page, "reason", /^c1 keeps the draw.*stops X from winning there/);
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
