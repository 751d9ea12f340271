// Addresses that release 0.1.0 wrote. Every later release opens them whole.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, text, visit } from "./support.js";

const ADDRESSES = [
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

test("released addresses open whole", async () => {
  const page = await newPage();
  for (const address of ADDRESSES) {
    await visit(page, address);
    const { position, ...settings } = Object.fromEntries(new URLSearchParams(address));
    assert.ok((await text(page, "position")).startsWith(position), address);
    for (const [id, value] of Object.entries(settings)) {
      const shown = await page.locator(`#${id}`).evaluate((control) => `${control.checked ?? control.value}`);
      assert.equal(shown.toLowerCase(), value.toLowerCase(), `${id} of ${address}`);
    }
    assert.equal(await text(page, "error"), "", address);
  }
});
