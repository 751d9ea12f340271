// No change loses a game: the address holds it, and Back undoes the change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, cell, listsMoves, newPage, open, press, shows, text, visit } from "./support.js";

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
    await page.getByLabel("You play").selectOption("O");
    await page.waitForURL(/you=O/);
    await listsMoves(page, ["a1", "b2"]);
    await press(page, "New game");
    await listsMoves(page, []);

    await page.goBack();
    await listsMoves(page, ["a1", "b2"]);
    await page.goBack();
    await page.waitForFunction(() => document.getElementById("you").value === "X");
    await page.goBack();
    await shows(page, "position", `${marks} x k=2`);
    await page.goBack();
    await shows(page, "position", start);
  }
});

test("changing sides hands the game to the computer, and Back takes it back", async () => {
  const page = await open({ moves: "a1,a2,b1,b2" });
  await page.getByLabel("You play").selectOption("O");
  await shows(page, "status", "You lose");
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

test("a reload keeps Undo, and Back takes back a move with its reply", async () => {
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
    ["position=X...........", /“size”/, ".../.../... x"],
    ["size=9x9", /64/, ".../.../... x"],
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
