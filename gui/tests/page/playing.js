// Whole games.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, cell, hold, listsMoves, open, press, shows, text, visit } from "./support.js";

/** Clicks the first cell that matches until the game ends, and returns the result. */
async function playOut(page, selector) {
  const next = page.locator(`${selector}[aria-disabled=false]`).first();
  const end = page.locator("#status").getByText(/^(You win|You lose|Draw)$/);
  for (;;) {
    await next.or(end).first().waitFor();
    if (await end.count()) return end.textContent();
    const before = await text(page, "position");
    await next.click();
    await page.waitForFunction((before) => document.getElementById("position").value !== before, before);
  }
}

test("main: careless play loses to the perfect opponent, and the line is drawn", async () => {
  const page = await open({ position: "X../.../..O x", opponent: "perfect" });
  assert.equal(await playOut(page, ".cell"), "You lose");
  assert.ok((await page.locator("#strike line").count()) >= 1);
  assert.ok((await page.getByRole("button", { name: /in the line/ }).count()) >= 3);
});

test("following the analysis draws as O on 3x3, and wins on 4x4 and 6x5", async () => {
  const page = await open();
  await page.getByLabel("Analysis").check();
  await page.getByLabel("You play").selectOption("O");
  await page.locator(".cell.X").waitFor();
  assert.equal(await playOut(page, ".best"), "Draw");

  await page.getByLabel("You play").selectOption("X");
  await page.locator("#size").selectOption("4x4");
  await shows(page, "position", "..../..../..../.... x");
  await page.getByLabel("In a row").selectOption("3");
  await page.getByRole("button", { name: "b2, empty, win in 5, best" }).waitFor();
  assert.equal(await playOut(page, ".best"), "You win");

  await visit(page, { size: "6x5", k: 4, opponent: "hard" });
  // The win has to be proven.
  await page.evaluate(() => (window.nodes = 1e7));
  await page.getByLabel("Analysis").check();
  assert.equal(await playOut(page, ".best"), "You win");
});

test("main: two people play misère by keyboard, and undo", async () => {
  const page = await open({ opponent: "human", misere: true });
  await cell(page, "a1").focus();
  const keys = [[], ["ArrowDown"], ["ArrowUp", "ArrowRight"], ["ArrowDown"], ["ArrowUp", "ArrowRight"]];
  for (const [ply, arrows] of keys.entries()) {
    await shows(page, "status", `${"XO"[ply % 2]} to move`);
    for (const key of [...arrows, "Enter"]) await page.keyboard.press(key);
  }
  await shows(page, "status", "O wins");
  await press(page, "Undo");
  await shows(page, "position", "XX./OO./... x misere");
  assert.equal(await page.locator("#strike line").count(), 0);
});

test("clicks and a new game during the computer's turn corrupt nothing", async () => {
  const page = await open();
  const release = await hold(page, "move");
  await page.evaluate(() => document.querySelectorAll(".cell").forEach((cell) => cell.click()));
  await shows(page, "status", "Thinking…");
  await cell(page, "c3").click({ force: true });
  assert.equal(await text(page, "position"), "X../.../... o");

  await press(page, "New game");
  await shows(page, "position", ".../.../... x");
  await release();
  await cell(page, "c3").click();
  await shows(page, "position", ".../.O./..X x");
});

test("the menu offers only opponents that can play", async () => {
  const page = await open({ opponent: "blocker" });
  const offered = () => page.locator("#opponent option").allTextContents();
  assert.ok((await offered()).includes("Blocker"));
  await page.getByLabel("Misère").check();
  await shows(page, "error", /no “blocker” opponent for this game, so Perfect plays/);
  assert.ok(!(await offered()).includes("Blocker"));

  await page.getByLabel("Misère").uncheck();
  for (const size of BOARDS.toReversed()) {
    await page.locator("#size").selectOption(size);
    await page.waitForURL(new RegExp(`size=${size}`));
    assert.equal((await offered()).includes("Blocker"), size === "3x3", size);
  }

  for (const opponent of ["nobody", "depth:0", "blocker"]) {
    await visit(page, { position: "X.../..../..../.... o", opponent });
    await shows(page, "error", new RegExp(`no “${opponent}” opponent`));
    assert.equal(await page.locator("#opponent").inputValue(), "perfect");
    assert.equal(await page.locator(`#opponent option[value="${opponent}"]`).count(), 0);
    assert.equal(await text(page, "position"), "X.../..../..../.... o");
  }
});

test("tricky can be chosen, and plays", async () => {
  const page = await open({ moves: "a1,b2,b1", opponent: "human", you: "X" });
  await page.getByLabel("Opponent").selectOption("Tricky");
  await listsMoves(page, ["a1", "b2", "b1", "c1"]);
});
