// Run from a copy of this folder in which the packed package is installed, beside a copy of its example.
// CHROMIUM is the browser's binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import * as esbuild from "esbuild";
import * as noughts from "noughts";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { expected, observe } from "./checks.js";

const ASK = 'import { bestMove } from "noughts"; console.log(String(bestMove("XX./OO./...")));';
const LOCAL = { host: "127.0.0.1", port: 0 };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

const output = (program, ...words) => execFileSync(program, words, { encoding: "utf8" }).trim();

/** A page whose requests are all answered from this folder, as a plain file server would. */
async function unbundledPage() {
  const page = await browser.newPage();
  await page.route("**", (route) => {
    const path = new URL(route.request().url()).pathname;
    if (path === "/") return route.fulfill({ contentType: "text/html", body: "" });
    // A browser cannot resolve a package's name by itself.
    const body = readFileSync(`.${path}`, "utf8").replace('from "noughts"', 'from "/node_modules/noughts/src/web.js"');
    return route.fulfill({ contentType: path.endsWith(".js") ? "text/javascript" : "text/html", body });
  });
  return page;
}

async function workersAnswer(page, address) {
  await page.goto(address);
  return page.locator("output", { hasText: ":" }).textContent();
}

test("in Node", () => assert.deepEqual(observe(noughts), expected));

test("in Chromium, with no bundler", async () => {
  const page = await unbundledPage();
  await page.goto("http://localhost/");
  const seen = await page.evaluate(async () => {
    const { observe } = await import("/checks.js");
    return observe(await import("/node_modules/noughts/src/web.js"));
  });
  assert.deepEqual(seen, expected);
});

test("a worker gets a message that is sent as soon as it is made", async () => {
  assert.equal(await workersAnswer(await unbundledPage(), "http://localhost/index.html"), "c1: win");
});

test("in the worker example, a new question cancels a search, and an error arrives as one", async () => {
  const page = await unbundledPage();
  await workersAnswer(page, "http://localhost/index.html");
  const ask = async (position, seconds) => {
    await page.getByLabel("Position").fill(position);
    await page.getByLabel("Seconds").fill(seconds);
    await page.getByRole("button").click();
  };
  await ask(Array(12).fill(".".repeat(12)).join("/"), "1000");
  await ask("X../.../...", "1");
  await page.getByText("b2: draw").waitFor();
  await ask("XXX/OOO/...", "1");
  await page.getByText("both sides have a line").waitFor();
});

test("in a worker under Vite's dev server", async (context) => {
  const server = await (await vite.createServer({ logLevel: "warn", server: LOCAL })).listen();
  context.after(() => server.close());
  assert.equal(await workersAnswer(await browser.newPage(), server.resolvedUrls.local[0]), "c1: win");
});

test("in a worker built by Vite", async (context) => {
  await vite.build({ logLevel: "error" });
  const server = await vite.preview({ preview: LOCAL });
  context.after(() => server.close());
  assert.equal(await workersAnswer(await browser.newPage(), server.resolvedUrls.local[0]), "c1: win");
});

for (const [format, name] of [["cjs", "bundle.cjs"], ["esm", "bundle.mjs"]]) {
  test(`in an esbuild bundle for Node, as ${format}`, async (context) => {
    // The bundle must work away from node_modules.
    const folder = mkdtempSync(join(tmpdir(), "noughts-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const outfile = join(folder, name);
    await esbuild.build({ stdin: { contents: ASK, resolveDir: "." }, bundle: true, platform: "node", format, outfile });
    assert.equal(output("node", outfile), "2");
  });
}

test("from TypeScript compiled to CommonJS", () => {
  writeFileSync("ask.cts", ASK);
  output("npx", "tsc", "--strict", "--module", "commonjs", "ask.cts");
  assert.equal(output("node", "ask.cjs"), "2");
});

test("the package has its licences, and a README whose examples run", () => {
  const files = readdirSync("node_modules/noughts");
  assert.deepEqual(files.filter((name) => name.startsWith("LICENSE")), ["LICENSE-APACHE", "LICENSE-MIT"]);

  const examples = [...readFileSync("node_modules/noughts/README.md", "utf8").matchAll(/```js\n(.*?)```/gs)];
  assert.ok(examples.length > 0);
  for (const [, example] of examples) {
    const promised = [...example.matchAll(/^console\.log\(.*\); +\/\/ (.*)$/gm)].map(([, printed]) => printed);
    assert.deepEqual(output("node", "--input-type=module", "--eval", example).split("\n"), promised);
  }
});
