// The look-up box of a report.

import { expect } from "@playwright/test";
import { lookUp, make24, report, rowsOf, test } from "./common.ts";

// prettier-ignore
const TYPED = [
  "3 3 8 8", " 8,3, 8 ,3", "[3,3,8,8]", "(3; 3; 8; 8)", "{3、3、8、8}", "８ ３，８ ３", "𝟑 𝟑 𝟖 𝟖",
  "8♠ 3h 8D 3♦\ufe0f", "♥3 s3 8♧ cK", "3\u200b 3\u00a08\t8", "q t a 8", "QTA8", "3388", "２. 3 3 8 8",
  "2) 3 3 8 8", "3 3 8 8 = 24", "+3 03 8.0 8.", "1/2 0.5 .5 ½", "2/4 1⁄2 50/100 -0", "−2 -2 –2 -4/2",
  "9007199254740993 3 3 8", "3 3 8 x", "3 3 8 1/0", "3 3 8 1½", "3 3 8 8²", "3 3 1,000", "3 3 8 8hh",
  "3 3 8 -Q", "3 3 8 1e1", "3 3 8 1/-2", "3 3 8 .", "3 3 8 0.5h",
];

for (const rules of ["classic", "classic,faces-as-10"]) {
  test(`it reads cards as the program does under ${rules}`, async ({ page, show }) => {
    // Each text gets a row with its cards or, if it cannot be read, with an error.
    const input = TYPED.map((cards) => `${JSON.stringify({ cards })}\n`).join("");
    let output;
    try {
      output = make24(`solve --input - --rules ${rules}`, [], input);
    } catch (error) {
      output = (error as { stdout: string }).stdout;
    }
    const lines = output.trim().split("\n");
    const hands = lines.map((line) => (JSON.parse(line) as { cards?: unknown[] }).cards);
    expect(hands).toHaveLength(TYPED.length);
    expect(hands.filter(Boolean).length).toBeGreaterThan(TYPED.length / 2);

    await show(make24("report -", [], lines.filter((_, row) => hands[row]).join("\n")));
    for (const [row, text] of TYPED.entries()) {
      const shown = await (await lookUp(page, text)).innerText();
      const cards = /^(.*?): /.exec(shown)?.[1]?.split(" ").sort() ?? shown;
      const expected = hands[row]?.map(String).sort() ?? "Type 4 cards, in any order.";
      expect.soft(cards, text).toEqual(expected);
    }
  });
}

test("it gives the solutions and the rating, or says why not", async ({ page, show }) => {
  await show(report("table --unordered"));
  const solutions = make24("1 2 10 12 --all").trim().split("\n");
  await expect((await lookUp(page, "q 10 a 2")).locator("li")).toHaveText(solutions);
  await expect((await lookUp(page, "8 3 8 3")).locator(".level")).toContainText("expert 0.99");
  await expect(page.locator(".reasons")).toContainText("fraction");
  await expect(await lookUp(page, "1 1 1 1")).toHaveText("1 1 1 1: no solution");
  await expect(await lookUp(page, "1 2 3 99")).toContainText("not in this file");
  await expect(await lookUp(page, "3 3 8 8 = 25")).toContainText("not in this file");
  await expect(await lookUp(page, "1 2")).toContainText("Type 4 cards");
});

test("it says when a list is only a part", async ({ page, show }) => {
  await show(report("table --values 2,4,8,10 --unordered --limit 3"));
  const result = await lookUp(page, "2 4 8 10");
  await expect(result).toContainText(/11 solutions.*3 of them:/s);
  await expect(result.locator("li")).toHaveCount(3);
});

test("the order counts where the rules say so", async ({ page, show }) => {
  await show(report("table --in-order --size 2 --values 2,48"));
  await expect((await lookUp(page, "48 2")).locator("li")).toHaveText(["48 / 2"]);
  await expect(await lookUp(page, "2 48")).toHaveText("2 48: no solution");
  await expect(await lookUp(page, "2")).toContainText("Their order counts");
});

test("it gives each target that a set has for the cards", async ({ page, show }) => {
  await show(report("generate --size 2 --values 2x1,6x1 --targets 1..9 --count 3"));
  const puzzles = await (await lookUp(page, "6 2")).locator("b").allInnerTexts();
  expect(puzzles.sort()).toEqual([3, 4, 8].map((it) => `2 6 = ${String(it)}: 1 solution`));
  await expect((await lookUp(page, "6 2 = 3")).locator("li")).toHaveText(["6 / 2"]);
});

test("it lists the targets made, or those missed if they are fewer", async ({ page, show }) => {
  await show(report("table --size 2 --targets 1..6"));
  await expect(await lookUp(page, "1 5")).toHaveText(/makes 3 targets\s*4\.\.6$/);
  await show(report("table --size 2 --targets 2..6"));
  await expect(await lookUp(page, "1 5")).toHaveText(
    /makes 3 targets\s*It misses these:\s*2\.\.3$/,
  );
});

test("a large table keeps a small page, which says what it leaves out", async ({ page, show }) => {
  // Long cards fill the page with few hands.
  const big = 10n ** 90n;
  const command = `table --size 2 --values ${String(big)}..${String(big + 249n)} --unordered`;
  const html = report(command);
  expect(html.length).toBeLessThan(5e6);
  await show(html);
  await expect(page.locator(".totals b").first()).toHaveText("31,375");
  const note = /only the first ([\d,]+) of the 31,375 hands/;
  const held = note.exec(await page.locator("#omitted").innerText())?.[1] ?? "";
  const rows = rowsOf(command);
  const [last, next] = [-1, 0].map((it) =>
    rows[Number(held.replace(",", "")) + it]?.cards.join(" "),
  );
  await expect((await lookUp(page, last ?? "")).locator("b")).toContainText("solution");
  await expect(await lookUp(page, next ?? "")).toContainText(`not among the ${held} `);
});
