// Solving and printing.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { cli } from "../common.ts";
import { MARKUP, test } from "./app.ts";

test("a hand is solved under picked rules, and its link brings it back", async ({ app, page }) => {
  await app.open("solve");
  await app.tap("1", "2", "3", "9", "Remove the last card", "4");
  await page.getByLabel("Target").fill("10");
  await app.tap("Solve");
  await page.getByText("More rules").click();
  await page.getByLabel("Powers").check();
  await page.getByLabel("divided by").uncheck();

  const flags = ["--target=10", "--powers", "--ops=+-*", "--all", "--notation=unicode", "--json"];
  const { solutions } = JSON.parse(cli(["solve", "1 2 3 4", ...flags])) as { solutions: string[] };
  const listed = page.locator(".solutions button");
  await expect(listed).toHaveText(solutions.slice(0, 24));
  await listed.nth(1).click();
  await expect(page.locator(".tree")).toContainText(`${solutions[1]} = 10`);
  await expect(page.locator(".steps li").last()).toContainText("= 10");
  await expect(page.locator(".difficulty li")).not.toHaveCount(0);

  const link = await app.sharedLink();
  await page.getByRole("link", { name: "Play this hand" }).click();
  await expect(app.button("to the power of")).toBeVisible();
  await page.goto(link);
  await expect(listed).toHaveText(solutions.slice(0, 24));
});

test("a miss has its nearest value, and bad cards a message", async ({ app, page }) => {
  await app.open("solve?cards=1+1+1+1");
  await expect(page.locator(".verdict")).toContainText("No solution; the closest is 4");
  await page.getByLabel("Cards", { exact: true }).fill("3 3 8 x");
  await app.tap("Solve");
  await expect(page.getByRole("alert")).toContainText('"x"');
});

test("a long search leaves the page alive, and can be cancelled", async ({ app, page }) => {
  await app.open("solve?cards=3+7+11+19+23+37+41+53+67+71+83+97&target=123456789012345/1000003");
  await expect(app.button("Cancel")).toBeVisible();
  await app.tap("Dark colours");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await app.tap("Cancel");
  await expect(page.getByRole("alert")).toHaveText("Stopped.");
  await app.tap("Try again");
  await expect(app.button("Cancel")).toBeVisible();
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(app.cards).toHaveCount(4);
  await expect(app.button("Cancel")).toBeHidden();
});

test("the worksheet is that of the program, and is printed, saved and linked", async ({
  app,
  page,
}) => {
  await app.open("print");
  await page.getByLabel("Title").fill(MARKUP);
  await page.getByLabel("Puzzles").fill("12");
  await page.getByLabel("Sheet number").fill("7");
  await page.keyboard.press("Enter");
  await page.getByLabel("Level").selectOption("easy");
  await page.getByLabel("Game").selectOption("whole");
  const flags = [
    "--count=12",
    "--seed=7",
    "--difficulty=easy",
    "--rules=whole",
    `--title=${MARKUP}`,
  ];
  const sheet = cli(["generate", "--format=html", ...flags]);
  const frame = page.locator("iframe");
  await expect(frame).toHaveAttribute("srcdoc", sheet);
  await expect(frame.contentFrame().locator("h1").first()).toHaveText(MARKUP);

  await frame.evaluate((it: HTMLIFrameElement) => {
    it.contentWindow?.addEventListener("beforeprint", () => (it.dataset.printed = "yes"));
  });
  await app.tap("Print");
  await expect(frame).toHaveAttribute("data-printed", "yes");
  const [download] = await Promise.all([page.waitForEvent("download"), app.tap("Download")]);
  expect(readFileSync(await download.path(), "utf8")).toBe(sheet);

  // The link holds the language of the sheet, whatever that of the app.
  const link = await app.sharedLink();
  await app.tap("New puzzles", "中文");
  await expect(frame).not.toHaveAttribute("srcdoc", sheet);
  await page.goto(link);
  await expect(frame).toHaveAttribute("srcdoc", sheet);
});
