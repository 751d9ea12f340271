// Playwright drives only its own build of WebKit. This drives a released WebKitGTK through WebDriver, and has the few
// parts of Playwright's interface that the tests named "every:" use.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Milliseconds, as Playwright allows. */
const TIMEOUT = 30_000;

/** Calls `attempt` until it gives something true. */
async function until(attempt, what) {
  for (const deadline = Date.now() + TIMEOUT; Date.now() < deadline; await sleep(50)) {
    if (await attempt()) return;
  }
  throw new Error(`timed out waiting for ${what}`);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function launchWebKit(driverPath) {
  const port = await freePort();
  const driver = spawn(driverPath, [`--port=${port}`], { stdio: "ignore" });
  const call = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await until(() => call("GET", "status").catch(() => false), "the driver");
  const { sessionId } = await call("POST", "session", { capabilities: {} });
  const send = (command, body) => call("POST", `session/${sessionId}/${command}`, body);
  return {
    newPage: (options) => newPage(send, options),
    contexts: () => [],
    close: () => call("DELETE", `session/${sessionId}`).finally(() => driver.kill()),
  };
}

async function newPage(send, { viewport = { width: 1000, height: 720 } }) {
  const evaluate = (work, argument) => send("execute/sync", { script: `return (${work})(arguments[0])`, args: [argument ?? null] });
  const waitForSelector = (selector) => until(() => evaluate((selector) => document.querySelector(selector)?.checkVisibility(), selector), selector);

  // The size that is set includes the window's own bars.
  const bars = await evaluate(() => ({ width: outerWidth - innerWidth, height: outerHeight - innerHeight }));
  await send("window/rect", { width: viewport.width + bars.width, height: viewport.height + bars.height });
  await until(() => evaluate(({ width, height }) => innerWidth === width && innerHeight === height, viewport), "the window's size");

  const scripts = [];
  return {
    evaluate,
    waitForSelector,
    on: () => {},
    // WebDriver can run these only once the page has loaded.
    addInitScript: (...script) => scripts.push(script),
    async goto(url) {
      await send("url", { url });
      for (const script of scripts) await evaluate(...script);
    },
    async click(selector) {
      await waitForSelector(selector);
      const [id] = Object.values(await send("element", { using: "css selector", value: selector }));
      await send(`element/${id}/click`, {});
    },
  };
}
