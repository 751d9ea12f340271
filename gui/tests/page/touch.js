// A phone, and a finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, cell, hold, isOnScreen, listsMoves, newPage, open, press, shows, text, visit } from "./support.js";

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

test("a stylus picks first, and a pick outlasts the computer's reply", async () => {
  const page = await open({ size: "15x15" }, PHONE);
  const pen = await page.context().newCDPSession(page);
  const touchWithPen = async (name) => {
    const { x, y } = await cell(page, name).boundingBox();
    const where = { x: x + 9, y: y + 9, button: "left", clickCount: 1, pointerType: "pen" };
    for (const type of ["mousePressed", "mouseReleased"]) await pen.send("Input.dispatchMouseEvent", { type, ...where });
  };
  const release = await hold(page, "move");
  await touchWithPen("h8");
  await press(page, "Play h8");
  await shows(page, "status", "Thinking…");
  await touchWithPen("a1");
  await release();
  await shows(page, "status", "Your move");
  assert.equal(await text(page, "confirm"), "Play a1");
});

test("every: held sideways, the board, the message and the buttons fit the screen", async () => {
  for (const viewport of [{ width: 844, height: 390 }, { width: 667, height: 375 }]) {
    const page = await newPage({ viewport, hasTouch: true });
    for (const game of ["size=3x3", "size=15x15&rows=up&moves=h8,i9"]) {
      await visit(page, game);
      // WebKit's driver has no finger, so the page is told of one.
      await page.evaluate(() => {
        const cell = document.querySelector(".cell[aria-label^=h12]");
        cell?.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }));
        cell?.click();
      });
      assert.equal(await text(page, "confirm"), game.includes("15x15") ? "Play h12" : "");
      const outside = await page.evaluate(({ width, height }) => {
        const fits = ({ left, top, right, bottom }) => left >= 0 && top >= 0 && right <= width && bottom <= height;
        return ["frame", "status", "detail", "confirm", "undo", "moves"].filter((id) => !fits(document.getElementById(id).getBoundingClientRect()));
      }, viewport);
      assert.deepEqual(outside, [], `${game} at ${viewport.width}`);
      assert.ok(await page.evaluate(() => document.getElementById("board").offsetHeight > 0.8 * innerHeight));
    }
  }
});

test("the board and the numbered moves share the screen, and the last move is whole", async () => {
  for (const [size, moves] of [["3x3", "a1,b2,b1,c1,a3,a2,c2,b3,c3"], ["15x15", "h8,a1,i8,o1,j8,a15,k8,o15,c3,c12,l8"]]) {
    const page = await open({ size, moves, analysis: true }, PHONE);
    await shows(page, "why", /move/i);
    assert.equal(await page.evaluate(() => scrollY), 0);
    for (const part of ["#status", "#board", "#undo", "#moves"]) assert.ok(await isOnScreen(page.locator(part)), `${part} on ${size}`);

    const last = page.locator("#moves button").last();
    assert.equal(await last.locator("small").textContent(), `${moves.split(",").length}`);
    const [list, button] = [await page.locator("#moves").boundingBox(), await last.boundingBox()];
    assert.ok(button.x >= list.x && button.x + button.width <= list.x + list.width + 1, size);
  }
});
