// Run from a folder where the packed package is installed. CHROMIUM is the browser's binary.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as noughts from "noughts";
import { chromium } from "playwright-core";
import { expected, observe } from "./checks.js";

test("in Node", () => assert.deepEqual(observe(noughts), expected));

test("in Chromium", async (context) => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  context.after(() => browser.close());
  const page = await browser.newPage();
  // Every request is answered from this folder, so none leaves the browser.
  await page.route("**", (route) => {
    const path = new URL(route.request().url()).pathname;
    return route.fulfill(path === "/" ? { contentType: "text/html", body: "" } : { path: `.${path}` });
  });
  await page.goto("http://localhost/");
  const seen = await page.evaluate(async () => {
    const { observe } = await import("/checks.js");
    return observe(await import("/node_modules/noughts/src/web.js"));
  });
  assert.deepEqual(seen, expected);
});
