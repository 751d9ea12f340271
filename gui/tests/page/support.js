// One server and one browser for all tests. NOUGHTS_GUI is the server's binary, and CHROMIUM the browser's.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";

/** Every choice in the Board menu. */
export const BOARDS = ["3x3", "4x3", "4x4", "5x4", "5x5", "6x5", "6x6", "7x7", "8x8"];
export const PHONE = { viewport: { width: 320, height: 568 } };

let server, browser, home;
/** Uncaught errors, and requests to other sites. */
const faults = [];

before(async () => {
  server = spawn(process.env.NOUGHTS_GUI, ["--port", "0", "--no-open"]);
  home = `${await once(server.stdout, "data")}`.match(/http\S+/)[0];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  server.kill();
  await browser.close();
});

export async function newPage(options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
  return page;
}

export const goTo = (page, query) => page.goto(`${home}?${typeof query === "string" ? query : new URLSearchParams(query)}`);

export async function visit(page, query) {
  await goTo(page, query);
  await page.locator(".cell").first().waitFor();
  return page;
}

export const open = async (query = {}, options = {}) => visit(await newPage(options), query);

export const cell = (page, name) => page.locator(`.cell[aria-label^="${name},"]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const text = (page, id) => page.locator(`#${id}`).textContent();

/** Waits for an element to have this whole text, or text that matches this pattern. */
export async function shows(page, id, expected) {
  const appeared = page.locator(`#${id}`).getByText(expected, { exact: true }).waitFor();
  await appeared.catch(async () => assert.fail(`#${id} shows "${await text(page, id)}", not "${expected}"`));
}

/** Waits for the list to hold these moves. */
export async function listsMoves(page, moves) {
  const expected = new RegExp(`^start${moves.map((name) => `${name}\\??`).join("")}$`);
  const appeared = page.locator("#moves", { hasText: expected }).waitFor();
  await appeared.catch(async () => assert.fail(`the moves are "${await text(page, "moves")}", not "${moves}"`));
}

export async function paste(page, position) {
  await page.getByLabel("Paste one").fill(position);
  await press(page, "Load");
}

export function isOnScreen(locator) {
  return locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= -1 && bottom <= innerHeight + 1 && bottom > top;
  });
}

/** Holds back the requests to a route, until the function that it returns is called. */
export async function hold(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${route}?*`, (request) => released.then(() => request.continue()));
  return release;
}

/** Makes the requests to a route fail, until the function that it returns is called. */
export async function cutOff(page, route) {
  await page.route(`**/api/${route}?*`, (request) => request.abort());
  return () => page.unroute(`**/api/${route}?*`);
}
