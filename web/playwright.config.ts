// Every test that needs Node or a browser. $MAKE24 names the command-line program.

import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium =
  process.env.CHROMIUM ??
  execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  outputDir: "../target/web-tests",
  forbidOnly: true,
  reporter: "dot",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // Without a graphics card, both make drawing several times quicker.
  use: {
    launchOptions: { executablePath: chromium, args: ["--disable-gpu"] },
    contextOptions: { reducedMotion: "reduce" },
  },
  projects: [
    { name: "pages", testDir: "tests/pages" },
    // After `cargo xtask npm`.
    { name: "package", testDir: "tests/package" },
    // After `cargo xtask web --build`.
    {
      name: "phone",
      testDir: "tests/app",
      use: { viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true },
    },
    { name: "desktop", testDir: "tests/app", use: { viewport: { width: 1280, height: 800 } } },
  ],
});
