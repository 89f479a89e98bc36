// What holds of every page: it fits a phone, needs no mouse, and keeps text as text.

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { lookUp, make24, MARKUP, report, test, worksheet } from "./common.ts";

const BIG = "9".repeat(60);
const PHONE = { width: 360, height: 700 };

test("a title that holds markup stays text", async ({ page, show }) => {
  for (const html of [
    worksheet("", "--title", MARKUP),
    report("table --size 2", "--title", MARKUP),
  ]) {
    await show(html);
    await expect(page).toHaveTitle(MARKUP);
    await expect(page.locator("h1").first()).toHaveText(MARKUP);
    await expect(page.locator("img")).toHaveCount(0);
  }
});

test("markup in a file stays text", async ({ page, show }) => {
  const difficulty = { score: 0.5, level: "medium", reasons: [MARKUP] };
  const solutions = [MARKUP, MARKUP];
  const hands = [{ cards: [4, 6], target: 24, solvable: true, count: 2, solutions, difficulty }];
  await show(make24("report -", [], JSON.stringify({ format: 1, shard: MARKUP, hands })));
  await expect((await lookUp(page, "6 4")).locator("li, .reasons")).toHaveText([
    MARKUP,
    ...solutions,
  ]);
  await expect(page.locator("#hardest .solution")).toHaveText(MARKUP);
  await expect(page.locator("h1")).toContainText(MARKUP);
  await expect(page.locator("img")).toHaveCount(0);
});

test("the pages fit a phone", async ({ page, show }) => {
  await page.setViewportSize(PHONE);
  for (const html of [
    report("table --unordered"),
    report(`table --size 3 --values 1..40,${BIG} --unordered`),
    report("generate --rules countdown --count 12", "--lang", "zh"),
    worksheet(""),
    worksheet("--rules countdown --lang zh"),
    worksheet("--size 12 --count 2", "--title", "W".repeat(80)),
    worksheet(`--values 1..9,${BIG} --unsolvable 1`),
  ]) {
    await show(html);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  }
});

test("no figure waits for a mouse, and a wide map scrolls by keyboard", async ({ page, show }) => {
  await page.setViewportSize(PHONE);
  await show(report("table --size 3 --values 1..25 --unordered"));
  await expect(page.locator("main [title]")).toHaveCount(0);
  await expect(page.locator(".heat th[scope=row] ~ td", { hasText: /\d/ })).toHaveCount(25 * 25);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect
    .poll(() => page.locator(".scrolls").evaluate((it) => it.scrollLeft))
    .toBeGreaterThan(0);
});

test("the pages pass the accessibility checks", async ({ page, show }) => {
  for (const html of [report("table --values 1..8 --unordered"), worksheet("")]) {
    await show(html);
    const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`))).toEqual(
      [],
    );
  }
});
