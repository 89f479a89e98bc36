// Runs the program that $MAKE24 names, and opens the pages that it writes.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { PDFDocument } from "pdf-lib";

export const MARKUP = '</title></script><!--<img src=x onerror="alert(1)"> & <b>Co</b>';

export interface Row {
  cards: number[];
  target?: number;
  solvable?: boolean;
  count?: number;
  count_is_lower_bound?: boolean;
  needs_fractions?: boolean;
  reachable?: number[];
  solutions?: string[];
  difficulty?: { score: number; level: string; reasons: string[] } | null;
}

/** The output of `make24 WORDS...`. The first argument is split at spaces. */
export function make24(words: string, more: string[] = [], input = ""): string {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" } as const;
  return execFileSync(process.env.MAKE24 ?? "make24", [...words.split(" "), ...more], options);
}

export function rowsOf(command: string): Row[] {
  const lines = make24(`${command} --format jsonl`).trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Row);
}

/** The report on what `command` writes. */
export function report(command: string, ...flags: string[]): string {
  return make24("report -", flags, make24(command));
}

export function worksheet(flags: string, ...more: string[]): string {
  return make24(`generate --format html ${flags}`.trim(), more);
}

/** `show` opens a page, and fails the test if that raises an error or loads anything else. */
export const test = base.extend<{ show: (html: string) => Promise<void> }>({
  show: async ({ page }, use, info) => {
    const file = pathToFileURL(info.outputPath("page.html"));
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (request.url() !== file.href) faults.push(request.url());
    });
    await use(async (html) => {
      writeFileSync(file, html);
      await page.goto(file.href);
    });
    expect(faults).toEqual([]);
  },
});

export async function lookUp(page: Page, cards: string): Promise<Locator> {
  await page.locator("#lookup").fill(cards);
  return page.locator("#result");
}

/** The number of pages that it takes on A4 and on Letter. */
export async function printedPages(page: Page): Promise<number[]> {
  const counts = [];
  for (const [format, height] of [
    ["A4", 842],
    ["Letter", 792],
  ] as const) {
    const pdf = await PDFDocument.load(await page.pdf({ format, preferCSSPageSize: false }));
    expect(Math.abs(pdf.getPage(0).getHeight() - height)).toBeLessThan(2);
    counts.push(pdf.getPageCount());
  }
  return counts;
}
