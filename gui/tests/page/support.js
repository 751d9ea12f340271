// One browser and one copy of the page for all tests.
//
// PAGE is the server's binary, or else a noughts.html to open from disk. The browser's binary is FIREFOX, or else CHROMIUM.
// For WebKit, WEBKIT is its driver's.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { launchWebKit } from "./webkit.js";

export const { PAGE, CHROMIUM, FIREFOX, WEBKIT } = process.env;
export const IS_FILE = PAGE.endsWith(".html");

/** Every choice in the Board menu. The file runs the same code, so one of each kind does for it. */
export const BOARDS = IS_FILE ? ["3x3", "4x3", "15x15"] : ["3x3", "4x3", "4x4", "5x4", "5x5", "6x5", "6x6", "7x7", "8x8", "9x9", "15x15"];
export const SMALL_PHONE = { viewport: { width: 320, height: 568 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

const NODES = 300;

let server, browser, home;
/** Uncaught errors, and requests for anything but the page and its own parts. */
const faults = [];

before(async () => {
  server = IS_FILE ? null : spawn(PAGE, ["--port", "0", "--no-open"]);
  home = server ? `${await once(server.stdout, "data")}`.match(/http\S+/)[0] : pathToFileURL(PAGE).href;
  browser = await launch();
});

function launch() {
  if (WEBKIT) return launchWebKit(WEBKIT);
  // This channel drives a Firefox as it is released, through WebDriver BiDi. Playwright is pinned, because 1.66 sends a
  // command that Firefox ESR 153 lacks.
  return FIREFOX ? firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX }) : chromium.launch({ executablePath: CHROMIUM });
}

/**
 * Runs in the page. It lists the page's questions in `window.asked`, and ends each search after `window.nodes` positions
 * instead of by the clock, so that a slow machine gives the same answers.
 */
function watchQuestions(nodes) {
  Object.assign(window, { asked: [], nodes });
  const rewrite = (route, query) => {
    window.asked.push(route);
    return query.replace(/\btime=\d+/, `time=30&nodes=${window.nodes}`);
  };
  const [{ fetch }, { postMessage }] = [window, Worker.prototype];
  window.fetch = (address, options) => fetch(address.replace(/api\/(\w+)\?(.*)/, (_, route, query) => `api/${route}?${rewrite(route, query)}`), options);
  Worker.prototype.postMessage = function (question) {
    postMessage.call(this, { ...question, query: rewrite(question.route, question.query) });
  };
}

export const timesAsked = (page, route) => page.evaluate((route) => window.asked.filter((asked) => asked === route).length, route);

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  server?.kill();
  await browser.close();
});

export async function newPage(options = {}, address = home) {
  const page = await browser.newPage({ ...(!FIREFOX && { reducedMotion: "reduce" }), ...options });
  await page.addInitScript(watchQuestions, NODES);
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => [address, "blob:", "data:"].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
  return page;
}

export const goTo = (page, query) => page.goto(`${home}?${typeof query === "string" ? query : new URLSearchParams(query)}`);

export async function visit(page, query) {
  await goTo(page, query);
  await page.waitForSelector(".cell");
  return page;
}

export const open = async (query = {}, options = {}) => visit(await newPage(options), query);

export const cell = (page, name) => page.locator(`.cell[aria-label^="${name},"]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const text = (page, id) => page.evaluate((id) => document.querySelector(`#${id}`).textContent, id);

/** Waits for an element to have this whole text, or text that matches this pattern. */
export async function shows(page, id, expected) {
  const appeared = page.locator(`#${id}`).getByText(expected, { exact: true }).waitFor();
  await appeared.catch(async () => assert.fail(`#${id} shows "${await text(page, id)}", not "${expected}"`));
}

/** Waits for the list to hold these moves. */
export async function listsMoves(page, moves) {
  const expected = new RegExp(`^start${moves.map((name) => `\\d+${name}\\??!?`).join("")}$`);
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

export const labelsOf = (page, selector) => page.evaluate((selector) => [...document.querySelectorAll(selector)].map(({ ariaLabel }) => ariaLabel), selector);

/** Holds back the requests to a route, until the function that it returns is called. */
export async function hold(page, route) {
  if (IS_FILE) return holdInWorker(page, route);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${route}?*`, (request) => released.then(() => request.continue()));
  return release;
}

async function holdInWorker(page, route) {
  await page.evaluate((route) => {
    const { postMessage } = Worker.prototype;
    const released = new Promise((resolve) => (window.release = resolve));
    Worker.prototype.postMessage = async function (question) {
      if (question.route === route) await released;
      postMessage.call(this, question);
    };
  }, route);
  return () => page.evaluate(() => window.release());
}

/** Makes the requests to a route fail, until the function that it returns is called. */
export async function cutOff(page, route) {
  if (IS_FILE) return cutOffInWorker(page, route);
  await page.route(`**/api/${route}?*`, (request) => request.abort());
  return () => page.unroute(`**/api/${route}?*`);
}

/** A question with no route makes the worker throw. */
async function cutOffInWorker(page, route) {
  const restore = await page.evaluateHandle((route) => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (question) {
      postMessage.call(this, question.route === route ? { ...question, route: null } : question);
    };
    return () => (Worker.prototype.postMessage = postMessage);
  }, route);
  return () => restore.evaluate((restore) => void restore());
}
