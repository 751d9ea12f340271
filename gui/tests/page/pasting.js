// A paste is read once, as the command line reads it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, SMALL_PHONE, isOnScreen, listsMoves, newPage, open, paste, press, shows, text, visit } from "./support.js";

const FRAMED = "| X |   |   |\n|   | O |   |\n|   |   |   |";

test("a paste means the same under every choice of board", async () => {
  const page = await newPage();
  for (const size of BOARDS) {
    await visit(page, { size });
    const before = await text(page, "position");
    await paste(page, "XO.............");
    await shows(page, "error", /15 cells/);
    assert.doesNotMatch(await text(page, "error"), /3x3|--/);
    assert.equal(await text(page, "position"), before);

    await paste(page, FRAMED);
    await shows(page, "position", "X../.O./... x");
    assert.equal(await text(page, "error"), "");
    await page.goBack();
    await shows(page, "position", before);
  }
});

test("a paste of the chosen size is held to the chosen line, on every board", async () => {
  const page = await newPage();
  for (const size of BOARDS) {
    const [width, height] = size.split("x").map(Number);
    const grid = (...rows) => Array.from({ length: height }, (_, row) => (rows[row] ?? "").padEnd(width, ".")).join("/");
    await visit(page, { size, k: 3, opponent: "human" });
    await paste(page, grid("XX", "OO"));
    await shows(page, "position", `${grid("XX", "OO")} x${height === 3 ? "" : " k=3"}`);
    await paste(page, grid("XXX", "OOO"));
    await shows(page, "error", /Both sides have a line/);
    assert.ok((await text(page, "position")).startsWith(grid("XX", "OO")));
  }
});

test("rules that a paste states replace the chosen ones", async () => {
  const page = await open({ size: "4x4", k: 2, misere: true });
  await paste(page, "XX../OO../..../.... x k=3");
  await shows(page, "position", "XX../OO../..../.... x k=3");
  await paste(page, "X../.../... o misere");
  await shows(page, "position", "X../.../... o misere");
  await paste(page, "X.../..../....");
  await shows(page, "position", "X.../..../.... o misere");
  await page.reload();
  await shows(page, "position", "X.../..../.... o misere");
  await shows(page, "status", "Your move");
});

test("a pasted finished game names its winner", async () => {
  const page = await open();
  for (const [position, status] of [["XXX/OO./...", "X wins"], ["OOO/XX./X..", "O wins"], ["XOX/XOO/OXX", "Draw"], ["XXX/OO./... o misere", "O wins"]]) {
    await paste(page, position);
    await shows(page, "status", status);
  }
});

test("errors are beside the form, and name the field that settles them", async () => {
  const page = await open({}, SMALL_PHONE);
  for (const [position, label, value, read] of [
    ["[[1,2,0],[0,1,0],[0,0,0]]", "Numbers", "0,1,2", "XO./.X./... o"],
    ["X...........", "Shape", "4x3", "X.../..../.... o"],
    ["O is me\nX.O\n...\n...", "To move", "o", "X.O/.../... o"],
  ]) {
    await paste(page, position);
    await shows(page, "paste #error", new RegExp(`“${label}”`));
    assert.doesNotMatch(await text(page, "error"), /--/);
    assert.ok(await isOnScreen(page.locator("#error")));

    await page.getByLabel(label).fill(value);
    await paste(page, position);
    await shows(page, "position", read);
    assert.ok(await isOnScreen(page.locator("#board")));
  }
});

test("main: a pasted game is ready to step through", async () => {
  const page = await newPage();
  for (const game of ["4,1,0,8", "b2,b1,a1,c3", '{"board":"empty","moves":[4,1,0,8]}']) {
    await visit(page, { opponent: "perfect", you: "O" });
    await paste(page, game);
    await listsMoves(page, ["b2", "b1", "a1", "c3"]);
    await shows(page, "status", "Your move");
    await press(page, "Previous move");
    await shows(page, "position", "XO./.X./... o");
  }

  await paste(page, '{"board":"X../.../...","moves":[4,4]}');
  await shows(page, "error", /^Not everything is loaded: .*taken/);
  await shows(page, "position", "X../.O./... x");
  await page.getByLabel("Moves as").selectOption("number");
  await paste(page, "5,2");
  await listsMoves(page, ["b2", "b1"]);
});

test("the fields describe one paste, and do not change the next", async () => {
  const page = await open({ opponent: "human" });
  for (const [label, value] of [["Shape", "4x3"], ["To move", "o"], ["Numbers", "0,2,1"]]) await page.getByLabel(label).fill(value);
  await paste(page, "120000000000");
  await shows(page, "position", "OX../..../.... o");
  await paste(page, "XO.......");
  await shows(page, "position", "XO./.../... x");
});

test("a field's own fault is told by its label, and advice fits the numbers", async () => {
  const page = await open();
  for (const label of ["Shape", "To move", "Numbers"]) {
    await page.getByLabel(label).fill("?");
    await paste(page, "empty");
    await shows(page, "error", new RegExp(`^“${label}”: `));
    assert.doesNotMatch(await text(page, "error"), /option|digits|size|turn/i);
    await page.getByLabel(label).clear();
  }
  await paste(page, "[[1,-1,0],[0,1,0],[0,0,0]]");
  await shows(page, "error", /“Numbers”, such as 0,1,-1/);
});

test("bad input stays text", async () => {
  const page = await open();
  await paste(page, '["<img src=x>", 1]');
  await page.getByRole("alert").getByText("<img src=x>").waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  await paste(page, "X".repeat(70_000));
  await shows(page, "error", /too long|over the limit/);
});
