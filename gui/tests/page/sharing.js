// A game passes between copies of the page, and to and from files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { listsMoves, newPage, open, paste, press, shows, text, visit } from "./support.js";

const choose = (page, buffer) => page.locator("#file").setInputFiles({ name: "game", mimeType: "text/plain", buffer });

test("an address, or its query, loads its game", async () => {
  const page = await newPage();
  const query = "position=..../..../....+x&size=4x3&k=3&misere=true&moves=d3,a1&you=X&opponent=easy&analysis=false";
  for (const address of [query, `?${query}`, ` http://localhost:3333/?${query}#top\n`, `file:///C:/My games/noughts (1).html?${query}`]) {
    await visit(page, { size: "5x5" });
    await paste(page, address);
    await shows(page, "position", "O.../..../...X x misere");
    assert.equal(new URL(page.url()).search, `?${query}`);
  }
  await paste(page, "moves=b2,a1&you=me&turn=o");
  await listsMoves(page, ["b2", "a1"]);
  await shows(page, "error", /“you” in the address must be X or O.*“turn” is no part/);

  // These only look like addresses.
  await paste(page, '{"board":"X../.../...","note":"?size=4x4"}');
  await shows(page, "position", "X../.../... o");
  await paste(page, "XX../OO../..../.... k=3");
  await shows(page, "position", "XX../OO../..../.... x k=3");
});

test("a copied game has no path, with a clipboard or without", async () => {
  const page = await open({ moves: "b2,a1", you: "X" }, { permissions: ["clipboard-read", "clipboard-write"] });
  await press(page, "Copy");
  await shows(page, "news", /^Copied/);
  const { search } = new URL(page.url());
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), search);

  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await press(page, "Copy");
  await shows(page, "news", /^Copy the selected text/);
  assert.equal(await page.locator("#text").inputValue(), search);
});

test("a game is saved as SGF, and opens from that file, also as UTF-16", async () => {
  const page = await open({ size: "15x15", rows: "up", moves: "h8,a1,c14", opponent: "human" });
  const position = await text(page, "position");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save as SGF")]);
  const sgf = readFileSync(await download.path(), "utf8");
  assert.match(sgf, /GM\[4\].*SZ\[15\].*;B\[hh\];W\[ao\];B\[cb\]\)/s);

  for (const buffer of [Buffer.from(sgf), Buffer.from(`\ufeff${sgf}`, "utf16le")]) {
    await visit(page, { opponent: "human" });
    await choose(page, buffer);
    await listsMoves(page, ["h8", "a1", "c14"]);
    await shows(page, "position", position);
  }
});

test("a record's players are named, as text", async () => {
  const page = await open();
  await choose(page, Buffer.from("(;GM[4]SZ[15]PB[Zoë]PW[<b>Bob];B[hh];W[ii])"));
  await shows(page, "news", "Zoë played Black (X), and <b>Bob White (O).");
});

test("a file that is no game of ours is refused, and the game stays", async () => {
  const page = await open({ moves: "b2,a1" });
  for (const [content, error] of [["(;GM[4]SZ[15]RU[4];B[hh])", /renju/i], ["X".repeat(2_000_000), /too long/]]) {
    await choose(page, Buffer.from(content));
    await shows(page, "error", error);
    await listsMoves(page, ["b2", "a1"]);
  }
});
