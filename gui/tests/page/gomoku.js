// Gomoku's board, and the lesson of a lost game on it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, labelsOf, listsMoves, open, shows, text, visit } from "./support.js";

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
  await page.getByLabel("Row 1").selectOption("at the top");
  await listsMoves(page, ["a1", "b15"]);
  await shows(page, "position", `${marks} x`);
});

/** Black's stones are scattered, and White wins with a row of threats. */
const LOST = "h8,g7,g8,i8,h7,h9,i6,j5,f9,e10,g10,e8,e9,k6,j7,l7,m8,k5,h3,k8,k7,m6,j9,l5,i5,n5,m5,o4";

/** The game is pasted, so that its review begins only when the budget is set. */
async function review(moves) {
  const page = await open();
  await page.evaluate((address) => {
    window.nodes = 1000;
    document.getElementById("text").value = address;
  }, `size=15x15&rows=up&you=X&moves=${moves}`);
  await page.click("#paste button");
  await page.waitForSelector("#key-moves button");
  return page;
}

test("every: a lost game of gomoku shows its turning move, the punishment and safer moves, and can be tried again", async () => {
  const [page, moves] = [await review(LOST), LOST.split(",")];
  assert.equal(await text(page, "status"), "You lose");
  const [, number, name] = (await text(page, "why")).match(/^The game turned at move (\d+), X at (\w+):/);
  // How early the loss is proven depends on the search, but after move 23 White needs only fours.
  assert.ok(number <= 23 && moves[number - 1] === name, `${number} ${name}`);
  assert.deepEqual(await labelsOf(page, "#moves .turning-move"), [`Move ${number}: X ${name}, turning move, O should win`]);
  assert.match((await labelsOf(page, "#moves button:has(.estimate)"))[1], /unproven, looks/);

  await page.click("#key-moves button:last-child");
  assert.equal(await text(page, "status"), `Move ${number} of 28`);
  const line = (await labelsOf(page, ".cell.coming")).map((label) => label.match(/^(\w+),.* move (\d+) of the line, by (.)/).slice(1));
  line.sort((one, other) => one[1] - other[1]);
  assert.deepEqual(line.map(([, at, side]) => `${at}${side}`), line.map((_, at) => `${at + 1}${"OX"[at % 2]}`));
  const ringed = (await labelsOf(page, ".cell.instead")).map((label) => label.split(",")[0]);
  const named = (await text(page, "comment")).match(/Not proven to lose \(ringed\): (.*)\.$/)[1].split(/, | or /);
  assert.deepEqual(ringed.sort(), named.sort());

  await page.click("#again");
  await page.waitForSelector(`#moves button:last-child[aria-label^="Move ${number - 1}:"]`);
  assert.equal(await text(page, "status"), "Your move");

  // The numbered line is a real win.
  await visit(page, { size: "15x15", rows: "up", moves: [...moves.slice(0, number), ...line.map(([name]) => name)].join(",") });
  assert.equal(await text(page, "status"), "White (O) wins");
});

test("a missed win is marked in the list, named, and ringed on the board", async () => {
  // Black has an open three, and lets White block it.
  const page = await review("h8,a1,i8,a3,j8,c1,o15,g8,o13,e1,m15,b1,m13,d1");
  await shows(page, "missed", /^X missed .* at moves? 7/);
  assert.doesNotMatch(await text(page, "why"), /missed/);
  await page.getByRole("button", { name: "Show move 7, a missed win" }).click();
  await shows(page, "comment", /^A missed win: .* Right was .*[gk]8/);
  assert.ok((await labelsOf(page, "#moves .missed-win")).some((label) => label.startsWith("Move 7: X o15, missed win")));
  assert.ok((await labelsOf(page, ".cell.instead")).some((label) => /^[gk]8,/.test(label)));
  await page.click("#again");
  await listsMoves(page, ["h8", "a1", "i8", "a3", "j8", "c1"]);
});
