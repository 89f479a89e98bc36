// What a worksheet shows, and how it prints.

import { expect } from "@playwright/test";
import { make24, printedPages, rowsOf, test, worksheet } from "./common.ts";

const PIXELS_IN_MM = 96 / 25.4;
const WIDEST = "--powers --factorials --roots --negation --join --in-order";

for (const { flags, pages, keys } of [
  { flags: "--seed 3", pages: 1, keys: 1 },
  { flags: "--count 24 --lang zh", pages: 3, keys: 3 },
  { flags: "--count 1 --size 2", pages: 1, keys: 1 },
  { flags: "--rules krypto --count 6", pages: 1, keys: 1 },
  { flags: "--rules countdown --count 12", pages: 2 },
  { flags: "--rules countdown --lang zh --unsolvable 0.25", pages: 2, keys: 1 },
  { flags: `--rules make10 --size 3 --unsolvable 0.25 ${WIDEST}` },
  { flags: `--rules make10 --lang zh --count 20 ${WIDEST}` },
  { flags: "--size 3..5 --values 1/2,-7,1..9,1000 --targets 1..99 --count 15" },
  { flags: "--size 12 --count 3" },
]) {
  test(`the worksheet of ${flags} fits A4 and Letter`, async ({ page, show }) => {
    await show(worksheet(flags, "--title", "Class 4B: the maths club's puzzles of the week"));
    if (pages) await expect(page.locator(".puzzles")).toHaveCount(pages);
    if (keys) await expect(page.locator(".key")).toHaveCount(keys);
    const sheets = await page.locator(".sheet").count();
    expect(await printedPages(page)).toEqual([sheets, sheets]);

    // Each step of the key, and of any other solution with all the cards, has a line.
    await page.emulateMedia({ media: "print" });
    for (const [place, puzzle] of (await page.locator(".puzzles li").all()).entries()) {
      const steps = await page.locator(".answers li").nth(place).locator(".step").count();
      const cards = await puzzle.locator(".card").count();
      const lines = puzzle.locator(".work div");
      expect(await lines.count()).toBeGreaterThanOrEqual(Math.max(steps, cards - 1));
      expect((await lines.first().boundingBox())?.height).toBeGreaterThan(7.4 * PIXELS_IN_MM);
    }
  });
}

for (const rules of ["classic", "countdown", "make10,powers,factorials,roots,join"]) {
  test(`the key holds right answers to the cards under ${rules}`, async ({ page, show }) => {
    await show(worksheet(`--seed 3 --rules ${rules}`));
    const rows = rowsOf(`generate --seed 3 --count 8 --rules ${rules}`);
    await expect(page.locator(".card b")).toHaveText(rows.flatMap((row) => row.cards.map(String)));
    for (const [place, { cards, target }] of rows.entries()) {
      const answer = page.locator(".answers li").nth(place);
      const check = `check ${cards.join(" ")} --target ${String(target)} --rules ${rules}`;
      const solution = await answer.locator(".solution").innerText();
      const steps = (await answer.locator(".step").allInnerTexts()).join("\n");
      expect(make24(check, [`--answer=${solution}`])).toMatch(/^correct/);
      expect(make24(check, ["--steps", `--answer=${steps}`])).toMatch(/^correct/);
      await expect(page.locator(".work").nth(place)).toHaveText(`= ${String(target)}`);
    }
  });
}

test("each page of the key carries the title, in type for a child", async ({ page, show }) => {
  await show(worksheet("--count 24 --title 4B"));
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".key h1")).toHaveText(["4B", "4B", "4B"]);
  const size = await page
    .locator(".step")
    .first()
    .evaluate((step) => parseFloat(getComputedStyle(step).fontSize));
  expect((size * 72) / 96).toBeGreaterThanOrEqual(12);
});

test("a worksheet does not give away which hands are unsolvable", async ({ page, show }) => {
  await show(worksheet("--unsolvable 0.25 --lang zh"));
  await expect(page.locator("h1, h2")).toHaveText(["算 24 点", "算 24 点", "参考答案"]);
  await expect(page.locator(".puzzles .level")).toHaveCount(0);
  await expect(page.locator(".work div")).toHaveCount(8 * 3);
  await expect(page.locator(".solution", { hasText: "无解" })).toHaveCount(2);
});
