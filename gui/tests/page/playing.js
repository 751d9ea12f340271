// Whole games.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, open, shows } from "./support.js";

const position = (page) => page.locator("#position").textContent();

/** Clicks the first cell that matches until the game ends, and returns the result. */
async function playOut(page, selector) {
  const next = page.locator(`${selector}[aria-disabled=false]`).first();
  const end = page.locator("#status").getByText(/^(You win|You lose|Draw)$/);
  for (;;) {
    await next.or(end).first().waitFor();
    if (await end.count()) return end.textContent();
    const before = await position(page);
    await next.click();
    await page.waitForFunction((before) => document.getElementById("position").value !== before, before);
  }
}

test("careless play loses to the perfect opponent, and the line is drawn", async () => {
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
  assert.equal(await playOut(await open({ size: "6x5", k: 4, analysis: true, opponent: "hard" }), ".best"), "You win");
});

test("two people play misère by keyboard, and undo", async () => {
  const page = await open({ opponent: "human", misere: true });
  await cell(page, "a1").focus();
  const keys = [[], ["ArrowDown"], ["ArrowUp", "ArrowRight"], ["ArrowDown"], ["ArrowUp", "ArrowRight"]];
  for (const [ply, arrows] of keys.entries()) {
    await shows(page, "status", `${"XO"[ply % 2]} to move`);
    for (const key of [...arrows, "Enter"]) await page.keyboard.press(key);
  }
  await shows(page, "status", "O wins");
  await page.getByRole("button", { name: "Undo" }).click();
  await shows(page, "position", "XX./OO./... x");
  assert.equal(await page.locator("#strike line").count(), 0);
});

test("clicks and a new game during the computer's turn corrupt nothing", async () => {
  const page = await open();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/api/move*", (route) => held.then(() => route.continue()));
  await page.evaluate(() => document.querySelectorAll(".cell").forEach((cell) => cell.click()));
  await shows(page, "status", "Thinking…");
  await cell(page, "c3").click({ force: true });
  assert.equal(await position(page), "X../.../... o");

  await page.getByRole("button", { name: "New game" }).click();
  await shows(page, "position", ".../.../... x");
  release();
  await cell(page, "c3").click();
  await shows(page, "position", ".../.O./..X x");
});

test("a pasted position is kept in the address, and bad input stays text", async () => {
  const page = await open();
  const load = async (text) => {
    await page.getByLabel("Paste one").fill(text);
    await page.getByRole("button", { name: "Load" }).click();
  };
  await load("X . . .\n. . . .\n. . . .");
  await shows(page, "position", "X.../..../.... o");
  await page.reload();
  await shows(page, "position", "X.../..../.... o");
  await shows(page, "status", "Your move");

  await load('["<img src=x>", 1]');
  await page.getByRole("alert").getByText("<img src=x>").waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  assert.equal(await position(page), "X.../..../.... o");

  const broken = await open({ position: "XXX/OOO/..." });
  assert.match(await broken.getByRole("alert").textContent(), /both/);
});

test("estimates are marked, and the largest board fits a phone", async () => {
  const page = await open({ size: "8x8", analysis: true }, { viewport: { width: 320, height: 640 }, colorScheme: "dark" });
  await page.getByRole("button", { name: /^d4, empty, unproven, estimate/ }).waitFor();
  assert.match(await cell(page, "d4").textContent(), /^≈/);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
