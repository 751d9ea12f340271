// A game passes between copies of the page, and to and from files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listsMoves, newPage, open, paste, press, shows, visit } from "./support.js";

test("an address, or its query, loads its game", async () => {
  const page = await newPage();
  const query = "position=..../..../....+x&size=4x3&k=3&misere=true&moves=d3,a1&you=X&opponent=easy&analysis=false";
  for (const address of [query, `?${query}`, ` http://localhost:3333/?${query}#top\n`, `file:///C:/My games/noughts (1).html?${query}`]) {
    await visit(page, { size: "5x5" });
    await paste(page, address);
    await shows(page, "position", "O.../..../...X x misere");
    assert.equal(new URL(page.url()).search, `?${query}`);
  }
  await paste(page, "moves=b2,a1&you=me");
  await listsMoves(page, ["b2", "a1"]);
  await shows(page, "error", /“you” in the address must be X or O/);

  // These only look like addresses.
  await paste(page, '{"board":"X../.../...","note":"?size=4x4"}');
  await shows(page, "position", "X../.../... o");
  await paste(page, "k=3 XX../OO../..../....");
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
