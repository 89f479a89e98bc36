// Installs the packed tarball outside the checkout, as a stranger would.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base } from "@playwright/test";
import { cli, ROOT } from "../common.ts";

export type Package = typeof import("make24");

export const test = base.extend<object, { project: string; make24: Package }>({
  project: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for what a fixture needs.
    async ({}, use) => {
      const project = mkdtempSync(join(tmpdir(), "make24-"));
      const version = cli(["--version"]).trim().split(" ")[1] ?? "";
      const tarball = join(ROOT, `target/npm/make24-${version}.tgz`);
      writeFileSync(join(project, "package.json"), '{"type":"module"}');
      execFileSync("npm", ["install", "--offline", "--no-audit", tarball], { cwd: project });
      await use(project);
      rmSync(project, { recursive: true });
    },
    { scope: "worker" },
  ],
  make24: [
    async ({ project }, use) => {
      const entry = join(project, "entry.js");
      writeFileSync(entry, 'export * from "make24";');
      await use((await import(pathToFileURL(entry).href)) as Package);
    },
    { scope: "worker" },
  ],
});

export const packed = (project: string, file: string): string =>
  readFileSync(join(project, "node_modules/make24", file), "utf8");

/** What a program prints that runs in the project, in a Node of its own. */
export function node(project: string, program: string, flags = ["--input-type=module"]): string {
  return execFileSync("node", [...flags, "--eval", program], {
    cwd: project,
    encoding: "utf8",
  }).trim();
}
