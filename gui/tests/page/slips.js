// A slip of the finger loses nothing, and nothing moves under it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, cell, isOnScreen, listsMoves, open, paste, press, shows } from "./support.js";

const IN_PROGRESS = { moves: "a1,b2", you: "X" };

test("a game that is cleared can be brought back by a button in view", async () => {
  const page = await open(IN_PROGRESS, PHONE);
  const arrowTwice = async () => {
    for (const size of ["4x3", "4x4"]) {
      await page.locator("#size").press("ArrowDown");
      await page.waitForURL(new RegExp(`size=${size}`));
    }
  };
  for (const clear of [() => press(page, "New game"), arrowTwice, () => paste(page, "empty")]) {
    await clear();
    await listsMoves(page, []);
    assert.ok(await isOnScreen(page.locator("#restore")));
    await press(page, "Bring it back");
    await listsMoves(page, ["a1", "b2"]);
    await shows(page, "position", "X../.O./... x");
    assert.ok(await page.locator("#cleared").isHidden());
  }

  await press(page, "New game");
  await cell(page, "c3").tap();
  await listsMoves(page, ["c3", "b2"]);
  assert.ok(await page.locator("#cleared").isHidden());
});

test("a tap just below the board presses nothing", async () => {
  const page = await open(IN_PROGRESS, PHONE);
  const { x, y, height } = await page.locator("#board").boundingBox();
  await page.evaluate(() => addEventListener("click", ({ target }) => (window.pressed = target.closest(".actions *")?.id ?? null)));
  await page.touchscreen.tap(x + 10, y + height + 6);
  await page.waitForFunction(() => "pressed" in window);
  assert.equal(await page.evaluate(() => window.pressed), null);
});

test("choosing a side before moving leaves no marks of the other choice", async () => {
  const page = await open();
  await shows(page, "side", "as X");
  await page.getByLabel("You play").selectOption("O");
  await listsMoves(page, ["[a-c][1-3]"]);
  await shows(page, "side", "as O");
  await page.getByLabel("Opponent").selectOption("Easy");
  await page.waitForURL(/opponent=easy/);
  await page.getByLabel("You play").selectOption("X");
  await shows(page, "side", "as X");
  await listsMoves(page, []);
});

test("the settings stay where they are when a game ends", async () => {
  const page = await open({ moves: "a1,a2,b1,b2", you: "X" });
  const place = await page.locator("#you").boundingBox();
  await cell(page, "c1").click();
  await page.locator("#moves .blunder").first().waitFor();
  assert.deepEqual(await page.locator("#you").boundingBox(), place);
});
