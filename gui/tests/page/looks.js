// What the board shows, down to a small phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, PHONE, cell, newPage, open, text, visit } from "./support.js";

test("every board is labelled, fits a phone, and marks symmetric moves alike", async () => {
  const page = await newPage(PHONE);
  // With four in a row, the search's time runs out while it is proving wins.
  for (const [size, k = ""] of [...BOARDS.map((size) => [size]), ["16x4"], ["4x16"], ["8x8", 4]]) {
    const [width, height] = size.split("x").map(Number);
    await visit(page, { size, k, analysis: true });
    await page.locator(".best").first().waitFor();
    assert.equal(await text(page, "letters"), "abcdefghijklmnop".slice(0, width));
    assert.equal(await page.locator("#numbers span").last().textContent(), `${height}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), size);

    const cells = await page.locator(".cell").evaluateAll((cells) =>
      cells.map((cell) => {
        const outer = cell.getBoundingClientRect();
        const isInside = ({ left, right, top, bottom }) => left >= outer.left && right <= outer.right && top >= outer.top && bottom <= outer.bottom;
        const fits = [...cell.children].every((part) => [...part.getClientRects()].every(isInside));
        return { looks: `${cell.className}: ${cell.innerText}`, fits: fits && cell.innerText !== "" };
      }),
    );
    cells.forEach(({ looks, fits }, index) => {
      const [row, column] = [Math.floor(index / width), index % width];
      const images = [[row, width - 1 - column], [height - 1 - row, column], ...(width === height ? [[column, row]] : [])];
      for (const [row, column] of images) assert.equal(cells[row * width + column].looks, looks, `cell ${index} of ${size}`);
      assert.ok(fits, `cell ${index} of ${size}`);
    });
  }
});

test("estimates are better or worse, never scores", async () => {
  const page = await open({ size: "8x8", analysis: true });
  await page.getByRole("button", { name: /^d4, empty, unproven, looks better/ }).waitFor();
  assert.equal((await cell(page, "a1").innerText()).trim(), "worse");
  assert.doesNotMatch(await page.locator("#board").innerText(), /\d/);
  assert.match(await text(page, "detail"), /Unproven; it looks (even|better for [XO])\./);
});

test("the focus is a ring, and a best move is not", async () => {
  const page = await open({ position: "X.O/.../...", analysis: true });
  await page.locator(".best").first().waitFor();
  await cell(page, "a1").focus();
  await page.keyboard.press("ArrowRight");
  const style = (name, property) => cell(page, name).evaluate((cell, property) => getComputedStyle(cell)[property], property);
  const [focused, best, plain] = ["b1", "a2", "b2"];
  assert.equal(await style(focused, "outlineStyle"), "dashed");
  assert.equal(await style(best, "outlineStyle"), "none");
  assert.equal(await style(best, "boxShadow"), await style(plain, "boxShadow"));
  assert.notEqual(await style(best, "backgroundColor"), await style(plain, "backgroundColor"));
});
