// A phone, and a finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, cell, isOnScreen, listsMoves, open, shows, text } from "./support.js";

test("a tap plays a large cell at once", async () => {
  const page = await open({}, PHONE);
  await cell(page, "a1").tap();
  await listsMoves(page, ["a1", "b2"]);
});

test("with the analysis on, a tap gives a move's reason without playing it", async () => {
  const page = await open({ moves: "a1,b2,b1", analysis: true, opponent: "human" }, PHONE);
  await page.locator(".best").waitFor();
  await cell(page, "c3").tap();
  await shows(page, "reason", /^c3 loses unless X makes a mistake\. X can reply c1/);
  assert.ok(await isOnScreen(page.locator("#reason")));
  assert.equal(await text(page, "position"), "XX./.O./... o");
  await cell(page, "c3").tap();
  await listsMoves(page, ["a1", "b2", "b1", "c3"]);
});

test("on 15x15 a tap that misses can be corrected, and the last move is marked", async () => {
  const page = await open({ size: "15x15", opponent: "human" }, PHONE);
  const place = await page.locator("#board").boundingBox();
  await cell(page, "g8").tap();
  assert.deepEqual(await page.locator("#board").boundingBox(), place);
  await cell(page, "h8").tap();
  await page.getByRole("button", { name: "Play h8" }).tap();
  await listsMoves(page, ["h8"]);
  await cell(page, "o15").tap();
  await cell(page, "o15").tap();
  await listsMoves(page, ["h8", "o15"]);

  const ring = (name) => cell(page, name).evaluate((cell) => getComputedStyle(cell).boxShadow);
  assert.equal(await page.locator(".cell.last").getAttribute("aria-label"), "o15, O");
  assert.notEqual(await ring("o15"), await ring("h8"));
});

test("the board and the numbered moves share the screen, and the last move is whole", async () => {
  for (const [size, moves] of [["3x3", "a1,b2,b1,c1,a3,a2,c2,b3,c3"], ["15x15", "h8,a1,i8,o1,j8,a15,k8,o15,c3,c12,l8"]]) {
    const page = await open({ size, moves, analysis: true }, PHONE);
    await page.locator("#lesson").waitFor();
    assert.equal(await page.evaluate(() => scrollY), 0);
    for (const part of ["#status", "#board", "#undo", "#moves"]) assert.ok(await isOnScreen(page.locator(part)), `${part} on ${size}`);

    const last = page.locator("#moves button").last();
    assert.equal(await last.locator("small").textContent(), `${moves.split(",").length}`);
    const [list, button] = [await page.locator("#moves").boundingBox(), await last.boundingBox()];
    assert.ok(button.x >= list.x && button.x + button.width <= list.x + list.width + 1, size);
  }
});
