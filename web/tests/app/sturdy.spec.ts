// The app stays usable: offline, with bad links, with damaged storage, and for everyone.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { BUILT, MARKUP, test } from "./app.ts";

test("all its files come to less than 500 KB gzipped", () => {
  const sizes = readdirSync(BUILT).map((file) => gzipSync(readFileSync(join(BUILT, file))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(500_000);
});

test("it works offline after the first visit", async ({ app, page, context }) => {
  await app.open();
  await expect(app.cards).toHaveCount(4);
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  app.stopServer();
  await context.setOffline(true);

  await page.goto("about:blank");
  await app.open("solve?cards=1+5+5+5");
  await expect(page.locator(".answer")).toHaveText("(5 − 1 ÷ 5) × 5 = 24");
  await page.goto(`${app.home}index.html?from=class#/print`);
  await expect(page.locator("iframe").contentFrame().getByText("Answer key")).toBeVisible();
});

test("a bad link gets a message, in which its text stays text", async ({ app, page }) => {
  const markup = encodeURIComponent(MARKUP);
  const links = [
    markup,
    "%E0%A4%A",
    `play?cards=${markup}`,
    "play?target=3",
    "play?cards=1+2&rules=nonsense",
    `solve?cards=1+2&rules=${markup}`,
    `solve?cards=${"1+".repeat(5000)}`,
    "solve?cards=1+2&distinct=x",
    "print?count=99999999999",
    "print?seed=-1",
    "print?lang=fr",
  ];
  for (const link of links) {
    await app.open(link);
    await expect(page.getByRole("alert"), link).toBeVisible();
    await expect(page.locator("main img, main b b")).toHaveCount(0);
    await page.getByRole("link", { name: "Daily" }).click();
    await expect(app.cards).toHaveCount(4);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("damaged storage gets a message, and loses only its own part", async ({ app, page }) => {
  await app.open("play?cards=4+6");
  await app.type("4 * 6");
  await expect(app.meter("Streak")).toHaveText("1");
  await app.open();
  const body = '<link rel="icon" href="icon.svg">';
  await page
    .context()
    .route(`${app.home}blank`, (route) => route.fulfill({ contentType: "text/html", body }));
  const damages: [string, string, string][] = [
    ["round.free", "^.", ""],
    ["round.free", '"moves":\\[', '"moves":[["+",[0,7]]'],
    ["round.free", '"seconds":', '"seconds":-1,"was":'],
    ["preset", ".*", '"poker"'],
    ["lang", ".*", "{}"],
    ["session", '"points":', '"points":"many","was":'],
  ];
  for (const [name, pattern, damage] of damages) {
    await expect(app.cards).toHaveCount(4);
    await expect(app.meter("Streak")).toHaveText("1");
    // The app is not running on this page, so it cannot write over the damage.
    await page.goto(`${app.home}blank`);
    const key = `make24.${name}`;
    const text = (await page.evaluate((key) => localStorage.getItem(key), key)) ?? "";
    const entry = { key, text: text.replace(new RegExp(pattern), damage) };
    await page.evaluate(({ key, text }) => localStorage.setItem(key, text), entry);
    await app.open();
    await expect(page.getByRole("alert"), name).toContainText("could not be read");
  }
  await app.tap("Close", "Give up");
  await expect(page.locator(".totals dd")).toHaveText(["0 / 1", "0"]);
});

test("it plays where storage is forbidden", async ({ app, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("forbidden");
      },
    });
  });
  await app.open("play?cards=4+6");
  await app.tap("4", "times", "6");
  await expect(app.meter("Streak")).toHaveText("1");
});

for (const [colorScheme, locale, lang] of [
  ["light", "en-GB", "en"],
  ["dark", "zh-CN", "zh-Hans"],
] as const) {
  test.describe(`${colorScheme}, ${locale}`, () => {
    test.use({ colorScheme, locale });

    test("every screen passes an accessibility check, and fits its width", async ({
      app,
      page,
    }) => {
      const inspect = async (ready: string) => {
        await expect(page.locator(ready).first()).toBeVisible();
        // No script runs in the worksheet's frame. Its own tests check it.
        const { violations } = await new AxeBuilder({ page })
          .setLegacyMode()
          .options({ iframes: false })
          .analyze();
        expect(violations.map(({ id, nodes }) => [ready, id, nodes.map((it) => it.html)])).toEqual(
          [],
        );
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
          page.viewportSize()?.width,
        );
      };
      await app.open();
      await inspect(".tile");
      await expect(page.locator("html")).toHaveAttribute("lang", lang);
      await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
      await app.open("play?cards=1+2+3+4&rules=classic,powers,factorials,roots,negation,join");
      await expect(page.locator(".operators button")).toHaveCount(9);
      await app.type("1 / 3");
      await inspect(".made");
      await app.type("1 * 2 * 3 * 4");
      await inspect(".other-ways");
      await page.locator(".ending .buttons > button").first().click();
      await inspect("dialog");
      await app.open("solve");
      await page.locator("summary").click();
      await inspect(".examples");
      await app.open(`solve?cards=${"9".repeat(60)}+1+2+3&target=${"9".repeat(60)}`);
      await inspect(".difficulty");
      await app.open("solve?cards=x");
      await inspect(".notice");
      await app.open("print");
      await inspect("iframe");
    });
  });
}
