// What only noughts.html promises. Every other test opens it from disk, and fails if it fetches anything.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { IS_FILE, PAGE, cell, listsMoves, newPage } from "./support.js";

const forFile = { skip: !IS_FILE && "this is the server" };

test("the file is under 1 MB", forFile, () => assert.ok(readFileSync(PAGE).length < 1_000_000));

test("main: the file plays from a static host, under any path", forFile, async (context) => {
  const host = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE)));
  await once(host.listen(0, "127.0.0.1"), "listening");
  context.after(() => host.close());

  const address = `http://127.0.0.1:${host.address().port}/class%207/games/`;
  const page = await newPage({}, address);
  await page.goto(`${address}?moves=a1,b2`);
  await cell(page, "b1").click();
  await listsMoves(page, ["a1", "b2", "b1", "c1"]);
  await page.reload();
  await listsMoves(page, ["a1", "b2", "b1", "c1"]);
  assert.ok(page.url().startsWith(`${address}?`));
});
