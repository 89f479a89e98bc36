// Playing.

import { expect } from "@playwright/test";
import { cli } from "../common.ts";
import { type App, test } from "./app.ts";

/** The puzzle on the table, as flags of the program. */
async function puzzleOf(app: App): Promise<string[]> {
  const query = new URLSearchParams((await app.sharedLink()).split("?")[1]);
  return [
    query.get("cards") ?? "",
    `--target=${query.get("target")}`,
    `--rules=${query.get("rules")}`,
  ];
}

test("a hand is won by tapping, through fractions, an undo and a reload", async ({ app, page }) => {
  await app.open("play?cards=3+3+8+8");
  await app.tap("3", "plus", "8");
  await expect(app.cards).toHaveText(["3", "8", "113 + 8"]);
  await app.tap("Undo");
  await expect(app.cards).toHaveCount(4);
  await app.tap("8", "divided by", "3");
  await expect(app.speech).toHaveText("8 ÷ 3 = 8/3");
  await expect(app.meter("Time")).not.toHaveText("0:00");

  await page.reload();
  await expect(app.cards).toHaveCount(3);
  await expect(app.meter("Time")).not.toHaveText("0:00");
  await app.tap("3", "minus", "8/3 (8 ÷ 3)");
  await expect(app.cards).toHaveCount(2);
  await app.tap("8", "divided by", "1/3 (3 − 8 ÷ 3)");
  await expect(page.locator("#outcome")).toContainText("8 ÷ (3 − 8 ÷ 3) = 24");
  await expect(page.getByText("You found the only way!")).toBeVisible();

  await page.reload();
  await expect(page.getByText("You did it!")).toBeVisible();
  await expect(app.meter("Points")).toHaveText("120");
  await expect(app.meter("Streak")).toHaveText("1");
});

test("a hand is won with the keyboard alone", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await app.open("play?cards=4+6+1");
  await app.cards.first().focus();
  for (const key of "Enter Tab Tab Tab Tab Tab Space".split(" ")) await page.keyboard.press(key);
  await expect(app.button("times")).toHaveAttribute("aria-pressed", "true");
  for (const key of "Shift+Tab Shift+Tab Shift+Tab Shift+Tab Enter".split(" "))
    await page.keyboard.press(key);
  await expect(app.button("24 (4 × 6)")).toBeFocused();
  await page.keyboard.type("24 * 1\n");
  await expect(page.getByRole("link", { name: "Keep playing" })).toBeFocused();
});

test("every game is dealt at a picked level, and a streak ends on giving up", async ({
  app,
  page,
}) => {
  await app.open();
  await page.getByLabel("Level").selectOption("medium");
  const sizes = { whole: 4, krypto: 5, make10: 4, countdown: 6, classic: 4 };
  for (const [streak, [preset, size]] of Object.entries(sizes).entries()) {
    await page.getByLabel("Game").selectOption(preset);
    await expect(app.cards).toHaveCount(size);
    await expect(page.locator(".notes .badge")).toHaveText("Medium");
    await app.type(cli(["solve", ...(await puzzleOf(app))]));
    await expect(app.meter("Streak")).toHaveText(String(streak + 1));
  }
  await app.tap("Next puzzle", "Give up");
  await expect(page.locator(".answer")).toHaveText(/=\s24$/);
  await expect(app.meter("Streak")).toHaveText("0");
  await expect(page.locator(".totals dd")).toHaveText(["5 / 6", "5"]);
});

test("hints cost points, a wrong move is refused, and other ways are shown", async ({
  app,
  page,
}) => {
  await app.open("play?cards=1+2+5+13&rules=whole");
  await app.tap("1", "minus", "5");
  await expect(app.speech).toContainText("negative");
  await app.type("1 + 2 + 5 + 13");
  await expect(app.speech).toContainText("21, not 24");
  await app.tap("Hint");
  await expect(app.speech).toHaveText("Make 3 and 8, then multiply");
  await app.tap("中文", "提示");
  await expect(app.speech).toContainText("试试");
  await app.tap("English");
  await expect(page.locator(".worth")).toContainText(/Worth [12]0 points/);
  await app.type("(1 + 2) × (13 − 5)");
  await expect(page.locator(".other-ways li")).not.toHaveCount(0);
});

test("wider rules, a near value and a hand without a solution can be played", async ({
  app,
  page,
}) => {
  await app.open("play?cards=1+3&rules=classic,factorials");
  await app.tap("1", "plus", "3");
  await expect(app.cards).toHaveCount(1);
  await app.tap("factorial");
  await expect(page.locator(".answer")).toHaveText("(1 + 3)! = 24");

  await app.open("play?cards=100+2+3+7&target=203&rules=countdown");
  await app.tap("100", "times", "2", "Stop at 200");
  await expect(page.locator(".won")).toHaveText("+7 points");

  await app.open("play?cards=1+1+1+1");
  await app.tap("No solution");
  await expect(page.getByText("Right, it cannot be done!")).toBeVisible();
});

test("the daily puzzle goes by the date alone, and is played once", async ({ app, page }) => {
  for (const [date, seed] of [
    ["2027-03-14", 20270314],
    ["2027-03-15", 20270315],
  ]) {
    const row = cli([
      "generate",
      "--count=1",
      `--seed=${seed}`,
      "--difficulty=medium,hard",
      "--format=jsonl",
    ]);
    await page.clock.setFixedTime(`${date}T12:00`);
    await app.open("daily");
    await page.reload();
    await expect(app.cards).toHaveText((JSON.parse(row) as { cards: number[] }).cards.map(String));
    await app.tap("Give up");
    await expect(page.getByText("new daily puzzle tomorrow")).toBeVisible();
    await page.reload();
    await expect(page.getByText("new daily puzzle tomorrow")).toBeVisible();
  }
});

test("two tabs share a round, unless their links differ", async ({ app, context }) => {
  await app.open("play?cards=4+4+10+10");
  await expect(app.cards).toHaveCount(4);
  const other = await context.newPage();
  await other.goto(app.page.url());
  await app.type("10 * 10");
  await expect(other.locator(".tile")).toHaveCount(3);

  await other.goto(`${app.home}#/play?cards=1+2+3+4+5`);
  await expect(other.locator(".tile")).toHaveCount(5);
  await app.type("100 - 4");
  await expect(app.cards).toHaveCount(2);
  await expect(other.locator(".tile")).toHaveCount(5);
});
