// The headings and figures of a report, recomputed from the rows of its file.

import { expect, type Page } from "@playwright/test";
import { make24, printedPages, report, rowsOf, test, type Row } from "./common.ts";

const number = (text: string): number => Number(text.replaceAll(",", ""));
const made = (row: Row): number => row.reachable?.length ?? Number(row.solvable);
const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
const counted = (count: number): string => count.toLocaleString("en");

/** The first row of each puzzle. */
function different(rows: Row[], inOrder: boolean): Row[] {
  const seen = new Set<string>();
  return rows.filter(({ cards, target }) => {
    const key = JSON.stringify([inOrder ? cards : cards.toSorted(), target]);
    return !seen.has(key) && seen.add(key);
  });
}

/** Each bar must count the values between the ends that its label names, and the bars all values. */
async function expectBars(page: Page, chart: string, values: number[]): Promise<void> {
  const labels = await page.locator(`${chart} .bars th`).allInnerTexts();
  const lengths = (await page.locator(`${chart} .bars span`).allInnerTexts()).map(number);
  const expected = labels.map((label) => {
    const [first = NaN, last = first] = label.split("–").map(number);
    return values.filter((value) => first <= value && value <= last).length;
  });
  expect(lengths).toEqual(expected);
  expect(sum(lengths)).toBe(values.length);
}

async function expectHeatMap(page: Page, hands: Row[], tried: number): Promise<void> {
  const values = [...new Set(hands.flatMap((row) => row.cards))].sort((a, b) => a - b);
  const percentOf = (a: number, b: number): number => {
    const both = hands.filter(({ cards }) =>
      cards.some((card, place) => card === a && cards.toSpliced(place, 1).includes(b)),
    );
    return (100 * sum(both.map(made))) / both.length / tried;
  };
  await expect(page.locator(".heat th[scope=row]")).toHaveText(values.map(String));
  const cells = await page.locator(".heat th[scope=row] ~ td").allInnerTexts();
  const percents = values.flatMap((a) => values.map((b) => percentOf(a, b)));
  const isTrue = (text: string, percent = NaN): boolean => {
    if (Number.isNaN(percent)) return text === "";
    if (text.startsWith("<")) return percent > 0 && percent < number(text.slice(1));
    if (text.startsWith(">")) return percent < 100 && percent > number(text.slice(1));
    if (number(text) % 100 === 0) return text !== "" && percent === number(text);
    return Math.abs(number(text) - percent) < (text.includes(".") ? 0.0501 : 0.501);
  };
  expect(cells).toHaveLength(percents.length);
  expect(cells.filter((text, place) => !isTrue(text, percents[place]))).toEqual([]);
}

const FILES = [
  {
    name: "the classic table",
    command: "table",
    heading: "Making 24 from 4 cards of 1 to 13",
    scope: "Every hand of the deck.",
  },
  {
    name: "a sample",
    command: "generate --count 60 --seed 2 --unsolvable 0.1",
    heading: "60 generated puzzles: making 24 from 4 cards of 1 to 13",
    headless: "60 hands: making 24 from 4 cards of 1 to 13",
    scope: "not those of the whole game",
  },
  {
    name: "a shard",
    command: "table --values 1..9 --shard 2/7",
    heading: "Shard 2/7: making 24 from 4 cards of 1 to 9",
    headless: "HANDS hands: making 24 from 4 cards of 1 to 9",
    scope: "with HANDS of the deck's 495 different hands",
  },
  {
    name: "a deck with gaps",
    command: "table --rules countdown --size 3 --target 100 --unordered",
    heading: "Making 100 from 3 cards of 1 to 10, 25, 50, 75 and 100",
    scope: "at most 2 of each of 1 to 10; 1 of each of 25, 50, 75 and 100.",
  },
  {
    name: "a range of targets",
    command: "table --size 3 --values 1..6 --targets 1..400",
    heading: "Making 1 to 400 from 3 cards of 1 to 6",
    scope: "Every hand of the deck.",
    tried: 400,
  },
  {
    name: "a table that nearly always succeeds",
    command: "table --size 6 --values 1..8 --unordered --targets 24..24",
    heading: "Making 24 from 6 cards of 1 to 8",
    scope: "Every hand of the deck.",
  },
  {
    name: "a table in which the order counts",
    command: "table --in-order --powers --size 3 --values 0..6 --target 10",
    heading: "Making 10 from 3 cards of 0 to 6",
    scope: "Every hand of the deck.",
  },
  {
    name: "a set with several targets and sizes",
    command: "generate --count 90 --size 3..4 --values 1..9 --targets 10..12",
    heading: "90 generated puzzles: making targets between 10 and 12 from 3 or 4 cards of 1 to 9",
    headless: "90 puzzles: making targets between 10 and 12 from 3 or 4 cards of 1 to 9",
    scope: "not those of the whole game",
  },
];

for (const { name, command, heading, headless = heading, scope, tried = 1 } of FILES) {
  test(`the report is true of ${name}`, async ({ page, show }) => {
    const isRange = command.startsWith("table") && command.includes("--targets");
    const rows = rowsOf(isRange || command.startsWith("generate") ? command : `${command} --rate`);
    const hands = different(rows, command.includes("--in-order"));
    const filled = (text: string): string => text.replace("HANDS", counted(hands.length));

    await show(report(`${command} --format csv`));
    await expect(page.locator("h1")).toHaveText(filled(headless));
    await show(report(`${command} --format json`));
    await expect(page.locator("h1")).toHaveText(heading);
    await expect(page.locator("#scope")).toContainText(filled(scope));

    const totals = [rows.length, sum(rows.map(made))];
    if (hands.length < rows.length) totals.push(hands.length);
    if (hands.length < rows.length && !isRange) totals.push(sum(hands.map(made)));
    const fractions = hands.filter((row) => row.needs_fractions).length;
    if (fractions > 0) totals.push(fractions);
    await expect(page.locator(".totals b")).toHaveText(totals.map(counted));
    const share = (100 * sum(rows.map(made))) / rows.length / tried;
    await expect(page.locator(".totals div").nth(1)).toContainText(`(${share.toFixed(1)}%)`);

    const solvable = hands.filter((row) => row.solvable);
    const counts = isRange ? hands.map(made) : solvable.map((row) => row.count ?? NaN);
    await expectBars(page, "#counts", counts);
    if (command.startsWith("table")) await expectHeatMap(page, hands, tried);
    else await expect(page.locator("#pairs")).toHaveCount(0);
    if (isRange) return;

    const scores = solvable.map((row) => row.difficulty?.score ?? NaN);
    await expectBars(page, "#difficulty", scores);
    const withCount = (level: string): string =>
      `${level} ${counted(solvable.filter((row) => row.difficulty?.level === level).length)}`;
    const levels = ["easy", "medium", "hard", "expert"];
    await expect(page.locator(".legend .level")).toHaveText(levels.map(withCount));
    const highest = scores.toSorted((a, b) => b - a).slice(0, 10);
    await expect(page.locator("#hardest .level")).toContainText(highest.map((it) => it.toFixed(3)));
  });
}

test("the classic report has the known totals, and prints on one page", async ({ page, show }) => {
  await show(report("table"));
  const totals = ["28,561", "22,615", "1,820", "1,362", "16"];
  await expect(page.locator(".totals b")).toHaveText(totals);
  await expect(page.locator("#hardest")).toContainText("8 / (3 - 8 / 3)");
  expect(await printedPages(page)).toEqual([1, 1]);
});

test("a range that the file does not state is not guessed", async ({ page, show }) => {
  const rows = rowsOf("table --size 2 --values 1..9 --unordered --targets 1..400");
  const lines = rows.map((row) => `${row.cards.join(" ")},${row.reachable?.join(" ") ?? ""}\n`);
  const file = `cards,reachable\n${lines.join("")}`;
  await show(make24("report -", [], file));
  await expect(page.locator("h1")).toHaveText("Making a range of targets from 2 cards of 1 to 9");
  await expect(page.locator("main")).not.toContainText(/%|percent/, { useInnerText: true });
  // Two ones make 1 and 2.
  await expect(page.locator(".heat th[scope=row] ~ td").first()).toHaveText("2.0");

  await show(make24("report - --targets 1..400", [], file));
  await expect(page.locator("h1")).toHaveText("Making 1 to 400 from 2 cards of 1 to 9");
  await expectHeatMap(page, rows, 400);
});

test("a lower bound is not shown as a count", async ({ page, show }) => {
  const command = "table --size 8 --values 1..8x1,9x1 --unordered --limit 2 --shard 1/9";
  const [row] = rowsOf(command);
  expect(row?.count_is_lower_bound).toBe(true);
  await show(report(`${command} --format csv`));
  await expect(page.locator("#result b")).toContainText(`at least ${counted(row?.count ?? 0)} `);
  await expect(page.locator("#counts")).toContainText("1 hand whose count is only a lower bound");
  await expect(page.locator("#counts .bars")).toHaveCount(0);
});

test("a report in Chinese has no English left", async ({ page, show }) => {
  for (const command of [
    "table --values 1..6 --rate",
    "table --rules countdown --size 3 --shard 1/2 --format csv",
    "generate --count 9 --size 4..5 --targets 1..9 --json",
  ]) {
    await show(report(command, "--lang", "zh"));
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    const text = await page.locator("main").innerText();
    expect(text.replaceAll("--detail all", "").match(/[a-z]{2,}/gi)).toBeNull();
  }
});
