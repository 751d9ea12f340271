// Addresses that releases 0.1.0 to 0.3.0 wrote. Every later release opens them whole.

import assert from "node:assert/strict";
import { test } from "node:test";
import { listsMoves, newPage, shows, text, visit } from "./support.js";

const VERSION_1 = [
  "position=...%2F...%2F...+x&size=3x3&k=3&misere=false&you=X&opponent=perfect&analysis=false",
  "position=X.O%2F...%2F...+x&size=3x3&k=3&misere=false&you=X&opponent=hard&analysis=true",
  "position=O..%2F.X.%2F...+o&size=3x3&k=3&misere=false&you=O&opponent=medium&analysis=false",
  "position=O..%2F...%2F...+x&size=3x3&k=3&misere=false&you=X&opponent=blocker&analysis=false",
  "position=XXX%2FOO.%2F...+o&size=3x3&k=3&misere=false&you=X&opponent=easy&analysis=false",
  "position=XOX%2FXOO%2FOXX+o&size=3x3&k=3&misere=false&you=O&opponent=random&analysis=false",
  "position=XX..%2FOO..%2F....%2F....+x&size=4x4&k=3&misere=true&you=O&opponent=human&analysis=false",
  "position=XXXX.%2FOOO..%2F.....%2F.....%2F.....+o&size=5x5&k=5&misere=false&you=O&opponent=depth%3A4&analysis=false",
  "position=................%2F................%2F................%2F................+x&size=16x4&k=4&misere=false&you=X&opponent=depth%3A3&analysis=false",
  "position=X...%2F....+o&size=4x2&k=3&misere=false&you=O&opponent=HARD&analysis=false",
  "position=.....+x&size=5x1&k=3&misere=false&you=X&opponent=depth%3A2&analysis=false",
  "position=.%2F.%2F.%2F.%2F.+x&size=1x5&k=2&misere=false&you=X&opponent=perfect&analysis=false",
];

/** Each with the position and the headline that it showed. */
const VERSION_2 = [
  ["position=.../.../...+x&size=3x3&k=3&misere=false&moves=b2,a1&you=X&opponent=perfect&analysis=false", "O../.X./... x", "Your move"],
  ["position=.../.../...+x&size=3x3&k=3&misere=false&moves=b2,b1,a1,c3,a3,a2,c1&you=O&opponent=tricky&analysis=true", "XOX/OX./X.O o", "You lose"],
  ["position=X../.O./...+x&size=3x3&k=3&misere=false&moves=b1,a3,c1&you=X&opponent=random&analysis=false", "XXX/.O./O.. o", "You win"],
  ["position=..../..../....+o&size=4x3&k=3&misere=true&moves=d3,a1&you=X&opponent=human&analysis=false", "X.../..../...O o misere", "O to move"],
];

/** Version 3 has `given` and `at`, and boards of gomoku's size, on which row 1 is at the top. */
const GOMOKU_START = `${Array(15).fill(".".repeat(15)).join("/")}+x`;
const VERSION_3 = `position=${GOMOKU_START}&size=15x15&k=5&misere=false&moves=b1,h9,o15&given=2&at=1&you=O&opponent=hard&analysis=false`;

async function assertSettings(page, settings) {
  for (const [id, value] of Object.entries(settings)) {
    const shown = await page.locator(`#${id}`).evaluate((control) => `${control.checked ?? control.value}`);
    assert.equal(shown.toLowerCase(), value.toLowerCase(), `${id} of ${page.url()}`);
  }
  assert.equal(await text(page, "error"), "", page.url());
}

test("main: addresses of version 2 open whole", async () => {
  const page = await newPage();
  for (const [address, end, status] of VERSION_2) {
    await visit(page, address);
    const { position, moves, ...settings } = Object.fromEntries(new URLSearchParams(address));
    await shows(page, "position", end);
    await shows(page, "status", status);
    await listsMoves(page, moves.split(","));
    await assertSettings(page, settings);
    assert.equal(new URL(page.url()).searchParams.get("position"), position);
  }
});

test("an address of version 3 opens as it did", async () => {
  const page = await visit(await newPage(), VERSION_3);
  await listsMoves(page, ["b1", "h9", "o15"]);
  await shows(page, "status", "Move 1 of 3");
  assert.ok((await text(page, "position")).startsWith(".X............./"));
  assert.ok(await page.locator(".cell.X svg").isVisible());
  assert.equal(new URL(page.url()).search, `?${VERSION_3}`);
});

test("addresses of version 1 open whole", async () => {
  const page = await newPage();
  for (const address of VERSION_1) {
    await visit(page, address);
    const { position, ...settings } = Object.fromEntries(new URLSearchParams(address));
    assert.ok((await text(page, "position")).startsWith(position), address);
    await assertSettings(page, settings);
  }
});
