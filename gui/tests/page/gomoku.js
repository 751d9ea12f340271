// Gomoku's board, and the lesson of a lost game on it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, labelsOf, listsMoves, open, shows, text } from "./support.js";

test("15x15 has stones and row 1 at the bottom, and renumbering the rows moves no stone", async () => {
  const page = await open({ opponent: "human" });
  await page.locator("#size").selectOption("15x15");
  await shows(page, "status", "Black (X) to move");
  assert.equal(await page.locator("#numbers span").first().textContent(), "15");
  await page.locator(".cell").first().click();
  await listsMoves(page, ["a15"]);
  await cell(page, "b1").click();
  await listsMoves(page, ["a15", "b1"]);
  assert.deepEqual(await labelsOf(page, ".stones .cell:is(.X, .O)"), ["a15, Black (X)", "b1, White (O)"]);

  const marks = (await text(page, "position")).split(" ")[0];
  await page.getByLabel("Row 1 is at the").selectOption("top");
  await listsMoves(page, ["a1", "b15"]);
  await shows(page, "position", `${marks} x`);
});
