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
  timeout: 60_000,
  use: { launchOptions: { executablePath: chromium } },
  projects: [{ name: "pages", testDir: "tests/pages" }],
});
