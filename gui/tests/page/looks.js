// What the board shows, down to a small phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BOARDS, SMALL_PHONE, cell, newPage, open, text, visit } from "./support.js";

test("every board is labelled, fits a phone, and marks symmetric moves alike", async () => {
  const page = await newPage(SMALL_PHONE);
  // With four in a row, the search's time runs out while it is proving wins.
  for (const [size, k = ""] of [...BOARDS.map((size) => [size]), ["16x4"], ["4x16"], ["8x8", 4]]) {
    const [width, height] = size.split("x").map(Number);
    await visit(page, { size, k, analysis: true });
    await page.locator(".best").first().waitFor();
    assert.equal(await text(page, "letters"), "abcdefghijklmnop".slice(0, width));
    assert.equal(await page.locator("#numbers span").last().textContent(), `${height}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), size);

    const cells = await page.locator(".cell").evaluateAll((cells) =>
      cells.map((cell) => {
        const outer = cell.getBoundingClientRect();
        const isInside = ({ left, right, top, bottom }) => left >= outer.left && right <= outer.right && top >= outer.top && bottom <= outer.bottom;
        const fits = [...cell.children].every((part) => [...part.getClientRects()].every(isInside));
        return { looks: `${cell.className.replace(" hint", "")}: ${cell.innerText}`, fits: fits && cell.innerText !== "" };
      }),
    );
    cells.forEach(({ looks, fits }, index) => {
      const [row, column] = [Math.floor(index / width), index % width];
      const images = [[row, width - 1 - column], [height - 1 - row, column], ...(width === height ? [[column, row]] : [])];
      for (const [row, column] of images) assert.equal(cells[row * width + column].looks, looks, `cell ${index} of ${size}`);
      assert.ok(fits, `cell ${index} of ${size}`);
    });
  }
});

test("estimates are better or worse, never scores", async () => {
  const page = await open({ size: "8x8", analysis: true });
  await page.getByRole("button", { name: /^d4, empty, unproven, looks better/ }).waitFor();
  assert.equal((await cell(page, "a1").innerText()).trim(), "worse");
  assert.doesNotMatch(await page.locator("#board").innerText(), /\d/);
  assert.match(await text(page, "detail"), /Unproven; it looks (even|better for [XO])\./);
});

test("on 15x15 only a few moves are called better", async () => {
  const page = await open({ size: "15x15", moves: "h8,h9,g7,i9", analysis: true });
  await page.locator(".best").first().waitFor();
  assert.ok((await page.locator(".cell.better:not(.best)").count()) < 12);
});

test("beside a proven win, no unproven move is called better", async () => {
  const page = await open({ size: "15x15", moves: "h8,a1,i8,o1,j8,a15", analysis: true });
  await page.locator(".cell.win").first().waitFor();
  assert.ok((await page.locator(".cell.unproven").count()) > 0);
  assert.equal(await page.locator(".cell.better, .cell.worse").count(), 0);
});

test("no menu cuts off its text", async () => {
  for (const screen of [{}, SMALL_PHONE]) {
    const page = await open({}, screen);
    const cut = await page.locator("select").evaluateAll((menus) =>
      menus.filter((menu) => {
        const given = menu.offsetWidth;
        menu.style.width = "max-content";
        return menu.offsetWidth > given;
      }).map(({ id, name }) => id || name),
    );
    assert.deepEqual(cut, []);
  }
});

test("all text has a contrast of 4.5 to 1, in the light and in the dark", async () => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await newPage({ colorScheme });
    for (const moves of ["b2,b1", "b2,b1,a1", "a1,b2,b1"]) {
      await visit(page, { moves, analysis: true, opponent: "human" });
      await page.locator("#moves i.draw").first().waitFor();
      assert.deepEqual(await page.evaluate(faintTexts), [], colorScheme);
    }
  }
});

/** Runs in the page. The contrast is WCAG's, which leaves out controls that are turned off. */
function faintTexts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
    const linear = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255).map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
  };
  const backgrounds = (element) => (element ? [...backgrounds(element.parentElement), getComputedStyle(element).backgroundColor] : []);
  const isFaint = (element) => {
    const { color } = getComputedStyle(element, element.placeholder ? "::placeholder" : null);
    const [one, other] = [luminance(backgrounds(element)), luminance([color])].map((light) => light + 0.05);
    return Math.max(one / other, other / one) < 4.5;
  };
  const hasText = (element) => element.placeholder || [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  const texts = [...document.body.querySelectorAll("*")].filter((element) => hasText(element) && element.checkVisibility());
  return texts.filter((element) => !element.matches("[aria-disabled=true], :disabled") && isFaint(element)).map(({ outerHTML }) => outerHTML);
}

test("the focus is a ring, and a best move is not", async () => {
  const page = await open({ position: "X.O/.../...", analysis: true });
  await page.locator(".best").first().waitFor();
  await cell(page, "a1").focus();
  await page.keyboard.press("ArrowRight");
  const style = (name, property) => cell(page, name).evaluate((cell, property) => getComputedStyle(cell)[property], property);
  const [focused, best, plain] = ["b1", "c3", "b2"];
  assert.equal(await style(focused, "outlineStyle"), "dashed");
  assert.equal(await style(best, "outlineStyle"), "none");
  assert.equal(await style(best, "boxShadow"), await style(plain, "boxShadow"));
  assert.notEqual(await style(best, "backgroundColor"), await style(plain, "backgroundColor"));
});
