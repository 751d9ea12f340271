// No change loses a game: the address holds it, and Back undoes the change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, cell, listsMoves, newPage, open, paste, press, shows, text, visit } from "./support.js";

test("settings keep the marks, and Back undoes each change, on every board", async () => {
  const page = await newPage();
  for (const size of BOARDS) {
    await visit(page, { size, k: 3, moves: "a1,b2", opponent: "human", you: "X" });
    const start = await text(page, "position");
    const marks = start.split(" ")[0];
    await page.getByLabel("In a row").selectOption("2");
    await shows(page, "position", `${marks} x k=2`);
    await page.getByLabel("Misère").check();
    await shows(page, "position", `${marks} x k=2 misere`);
    await page.getByLabel("Analysis").check();
    await page.waitForURL(/analysis=true/);
    await listsMoves(page, ["a1", "b2"]);
    await press(page, "New game");
    await listsMoves(page, []);

    await page.goBack();
    await listsMoves(page, ["a1", "b2"]);
    await page.goBack();
    await page.waitForFunction(() => !document.getElementById("analysis").checked);
    await page.goBack();
    await shows(page, "position", `${marks} x k=2`);
    await page.goBack();
    await shows(page, "position", start);
  }
});

test("changing sides hands the game to the computer, and Back takes it back", async () => {
  const page = await open({ moves: "a1,a2,b1,b2" });
  await page.getByLabel("You play").selectOption("O");
  await shows(page, "status", "X wins");
  await page.goBack();
  await shows(page, "status", "Your move");
  await listsMoves(page, ["a1", "a2", "b1", "b2"]);
});

test("marks that new rules forbid are dropped with a word, and Back restores them", async () => {
  const page = await open({ size: "4x4", moves: "a1,a2,b1,b2,c1,c2" });
  await page.getByLabel("In a row").selectOption("3");
  await shows(page, "position", "XXX./OO../..../.... o k=3");
  await shows(page, "error", /stops at move 5\. Back undoes this change/);
  await page.goBack();
  await shows(page, "position", "XXX./OOO./..../.... x");

  await visit(page, { position: "XXX./OOO./..../...." });
  await page.getByLabel("In a row").selectOption("3");
  await shows(page, "position", "..../..../..../.... x k=3");
  await shows(page, "error", /Both sides have a line.*Back undoes this change/);
  await page.goBack();
  await shows(page, "position", "XXX./OOO./..../.... x");
});

test("main: a reload keeps Undo, and Back takes back a move with its reply", async () => {
  const page = await open({ position: "X../.O./..." });
  await cell(page, "b1").click();
  await listsMoves(page, ["b1", "c1"]);
  await cell(page, "a3").click();
  await listsMoves(page, ["b1", "c1", "a3", "a2"]);
  await page.goBack();
  await listsMoves(page, ["b1", "c1"]);
  await page.reload();
  await listsMoves(page, ["b1", "c1"]);
  await press(page, "Undo");
  await shows(page, "position", "X../.O./... x");
});

test("an address that does not open whole is explained, and stays as it is", async () => {
  const page = await newPage();
  for (const [address, error, position] of [
    ["position=XXX/OOO/...", /Both sides/, ".../.../... x"],
    ["position=X...........", /the parameter size/, ".../.../... x"],
    ["size=17x17", /256/, ".../.../... x"],
    ["you=me&moves=a1", /“you” in the address must be X or O/, "X../.../... o"],
    ["analysis=maybe", /“analysis” in the address must be true or false/, ".../.../... x"],
    ["moves=a1,a1,b2", /taken/, "X../.../... o"],
    ["moves=b2,z9", /off the 3x3 board/, ".../.X./... o"],
    ["moves=a1,zz&you=X", /not a move/, "X../.O./... x"],
  ]) {
    await visit(page, address);
    await shows(page, "position", position);
    await shows(page, "error", error);
    assert.equal(new URL(page.url()).search, `?${address}`);
  }
});

test("a bad parameter costs no good one", async () => {
  const page = await newPage();
  for (const [address, error, position] of [
    ["size=4x3&k=9&moves=d1", /so “k” is left out/, "...X/..../.... o"],
    ["position=X.../..../..../....&k=4&misere=maybe&rows=left", /so “rows” is left out and “misere” is left out/, "X.../..../..../.... o"],
    ["size=17x17&misere=true", /so “size” is left out/, ".../.../... x misere"],
  ]) {
    await visit(page, `${address}&opponent=easy`);
    await shows(page, "position", position);
    await shows(page, "error", error);
    assert.equal(await page.locator("#opponent").inputValue(), "easy");
  }
});

test("a result belongs to whoever played the moves", async () => {
  const page = await open({ moves: "a1,b2,b1,c1", you: "X" });
  await cell(page, "a2").click();
  await shows(page, "status", "You lose");
  await page.reload();
  await shows(page, "status", "You lose");
  await page.getByLabel("You play").selectOption("O");
  await shows(page, "status", "O wins");
  await page.reload();
  await shows(page, "status", "O wins");

  await paste(page, "a1,a2,b1,b2,c1");
  await shows(page, "status", "X wins");
  await press(page, "New game");
  const anyCell = "[a-c][1-3]";
  await listsMoves(page, [anyCell]);
  assert.doesNotMatch(page.url(), /given/);
});

test("main: the address holds the step that is shown, and Undo goes back from it", async () => {
  const page = await open({ moves: "b2,a1,c3,a3,a2", opponent: "human" });
  await press(page, "Move 2: O a1");
  await page.waitForURL(/at=2/);
  await page.reload();
  await shows(page, "status", "Move 2 of 5");
  await shows(page, "position", "O../.X./... x");
  await press(page, "Undo");
  await listsMoves(page, ["b2"]);
});

test("an address may spell its side and its switches as the routes do", async () => {
  const page = await open("you=o&analysis=1&misere&moves=b2");
  await page.locator(".best").first().waitFor();
  assert.equal(await page.getByLabel("You play").inputValue(), "O");
  assert.equal(await text(page, "position"), ".../.X./... o misere");
  assert.equal(await text(page, "error"), "");
});

test("there is no side to choose against a friend", async () => {
  const page = await open();
  await page.getByLabel("Opponent").selectOption("A friend");
  await page.locator("#you:disabled").waitFor();
  await page.getByLabel("Opponent").selectOption("Easy");
  await page.locator("#you:enabled").waitFor();
});
