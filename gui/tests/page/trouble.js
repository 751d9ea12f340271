// Requests that fail or are slow.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IS_FILE, SMALL_PHONE, cell, cutOff, goTo, hold, isOnScreen, listsMoves, newPage, open, paste, press, shows, timesAsked } from "./support.js";

const FAILURE = IS_FILE ? /the engine has stopped/ : /the server does not answer/;

test("a move that fails stays on the board, out of the address, and can be sent again", async () => {
  const page = await open({ moves: "a1,b2" }, SMALL_PHONE);
  const address = page.url();
  const restore = await cutOff(page, "game");
  await cell(page, "b1").click();
  await shows(page, "cause", FAILURE);
  assert.equal(await cell(page, "b1").getAttribute("aria-label"), "b1, X");
  assert.equal(page.url(), address);
  assert.ok(await isOnScreen(page.locator("#retry")));

  await restore();
  await page.locator("#retry").press("Enter");
  await listsMoves(page, ["a1", "b2", "b1", "c1"]);
  await page.locator(".cell:focus").waitFor();
  assert.ok(await page.locator("#trouble").isHidden());
});

test("a slow move shows at once, is then called slow, and can be undone", async () => {
  const page = await newPage();
  await page.clock.install();
  await goTo(page, { moves: "a1,b2" });
  await shows(page, "status", "Your move");
  const release = await hold(page, "game");
  await cell(page, "b1").click();
  assert.equal(await cell(page, "b1").getAttribute("aria-label"), "b1, X");
  await page.clock.fastForward(5000);
  await shows(page, "cause", /Still waiting/);

  await press(page, "Undo");
  await release();
  await shows(page, "status", "Your move");
  await shows(page, "position", "X../.O./... x");
});

test("a failed reply, analysis or paste can be asked for again", async () => {
  const page = await open({ moves: "a1,b2" });
  for (const [route, act, arrived] of [
    ["move", () => cell(page, "b1").click(), () => listsMoves(page, ["a1", "b2", "b1", "c1"])],
    ["advice", () => page.getByLabel("Analysis").check(), () => shows(page, "detail", /For X: draw/)],
    ["paste", () => paste(page, "X../.../..."), () => shows(page, "position", "X../.../... o")],
  ]) {
    const restore = await cutOff(page, route);
    await act();
    await page.locator("#trouble").getByText("Could not get").waitFor();
    await restore();
    await press(page, "Ask again");
    await arrived();
  }
});

test("an address that cannot be loaded is kept", { skip: IS_FILE && "the file loads nothing" }, async () => {
  const page = await newPage();
  const restore = await cutOff(page, "game");
  await goTo(page, "size=4x4&moves=a1,b2");
  await shows(page, "cause", FAILURE);
  assert.ok(page.url().endsWith("?size=4x4&moves=a1,b2"));
  await restore();
  await press(page, "Ask again");
  await listsMoves(page, ["a1", "b2"]);
});

/** Only the last moves of this game can be proven in a test's budget. */
const UNDECIDED = { size: "15x15", moves: "a1,h9,o1,g9,a15,f9,o15,e9,h1,i9", you: "X" };

test("the page answers during a long search, and a new game cancels it", async () => {
  const page = await open(UNDECIDED);
  await press(page, "Think longer (5 s)");
  await shows(page, "longer", "Think longer (30 s)");
  await page.evaluate(() => (window.nodes = 1e12));
  await press(page, "Think longer (30 s)");
  await shows(page, "longer", "Thinking for 30 s…");
  page.setDefaultTimeout(20_000);
  const ended = page.workers().map((worker) => worker.waitForEvent("close"));
  assert.equal(ended.length, IS_FILE ? 1 : 0);
  await page.locator("#size").selectOption("3x3");
  await cell(page, "a1").click();
  await listsMoves(page, ["a1", "b2"]);
  await Promise.all(ended);
});

test("stepping and analysing restart no review, and the longest says that it is the limit", async () => {
  const page = await open(UNDECIDED);
  await press(page, "Think longer (5 s)");
  await shows(page, "longer", "Think longer (30 s)");
  const release = await hold(page, "review");
  await press(page, "Think longer (30 s)");
  await page.getByLabel("Analysis").check();
  await page.waitForURL(/analysis=true/);
  for (const step of [9, 8]) {
    await press(page, "Previous move");
    await shows(page, "status", `Move ${step} of 10`);
    await page.locator(".best").first().waitFor();
  }
  await release();
  await shows(page, "limit", /30 seconds at most/);
  assert.equal(await timesAsked(page, "review"), 3);
  assert.ok(await page.locator("#longer").isHidden());
});

test("stepping does not restart the computer's search, nor does its reply move the board", async () => {
  const page = await open({ moves: "a1,b2" });
  const release = await hold(page, "move");
  await cell(page, "b1").click();
  await shows(page, "status", "Thinking…");
  await press(page, "Previous move");
  await press(page, "Previous move");
  await shows(page, "detail", "X played a1. It is not your turn here.");
  await release();
  await shows(page, "status", "Move 1 of 4");
  assert.equal(await timesAsked(page, "move"), 1);
});
