// The package gives what the command line gives.

import { expect } from "@playwright/test";
import type { SolveRecord } from "make24";
import { cli } from "../common.ts";
import { test } from "./installed.ts";

type Options = Record<string, string | number | boolean>;

function flags(options: Options): string[] {
  const given = Object.entries(options).filter(([, value]) => value !== false);
  return given.map(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]|\d+/g, (it) => `-${it.toLowerCase()}`)}`;
    return value === true ? flag : `${flag}=${value}`;
  });
}

const lines = <T>(text: string): T[] =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as T);
const record = (words: string[], options: Options): unknown =>
  JSON.parse(cli([...words, "--json", ...flags(options)]));

const PUZZLES: [string, Options][] = [
  ["3 3 8 8", {}],
  ["1 1 1 1", {}],
  ["1 2 3 4", { target: 10, rules: "whole" }],
  ["K Q 2 2", { facesAs10: true, lang: "zh" }],
  ["1/2 1.5 7 9007199254740993", { target: "9007199254741002" }],
  ["2 3 5 7 11", { ops: "+-*", noNegatives: true, anySubset: true }],
  ["25 50 75 3 6", { rules: "countdown", target: 952 }],
  ["1 1 1 1", { factorials: true, roots: true }],
  ["2 0 2 6", { powers: true, join: true, inOrder: true, negation: true, maxDigits: 6 }],
];

test("all 1,820 hands have the solutions of the table", ({ make24 }) => {
  const rows = lines<SolveRecord>(cli(["table", "--unordered", "--format", "jsonl"]));
  expect([rows.length, rows.filter((row) => row.solvable).length]).toEqual([1820, 1362]);
  expect(rows.map((row) => make24.solveAll(row.cards))).toEqual(rows.map((row) => row.solutions));
  expect(rows.map((row) => make24.solve(row.cards))).toEqual(
    rows.map((row) => row.solutions?.[0] ?? null),
  );
});

for (const [hand, rules] of PUZZLES) {
  test(`the records of ${hand} ${flags(rules).join(" ")}`, ({ make24 }) => {
    const cards = hand.split(" ");
    const asked = {
      ...rules,
      limit: 5,
      rate: true,
      steps: true,
      closest: true,
      notation: "unicode",
    } as const;
    const solved = make24.solveRecord(cards, asked);
    expect(solved).toEqual(record(["solve", hand], asked));
    expect(make24.rate(cards, rules)).toEqual(solved.difficulty);
    const explained = make24.explain(cards, asked);
    expect(explained.record).toEqual(solved);
    expect(explained.workings[0]?.steps).toEqual(
      solved.steps?.map((it) => it.replace(/( \(left|（).*/, "")),
    );

    for (const level of [1, 2, 3] as const) {
      expect(make24.hint(cards, { ...rules, level })).toEqual(
        record(["hint", hand], { ...rules, level }),
      );
    }
    expect(make24.moves(cards, rules)).toEqual(record(["moves", hand], rules));

    const { target, ...untargeted } = rules;
    const ranged = { ...untargeted, targets: "1..30" };
    const reached = make24.reachRecord(cards, { ...ranged, solutions: true });
    expect(reached).toEqual(record(["reach", hand], { ...ranged, solutions: true }));
    expect(make24.reachable(cards, ranged)).toEqual(reached.reachable);

    const replies = [solved.solutions?.[0] ?? "no solution", cards.join(" + "), `${target} )`];
    const rows = replies.map((response) => JSON.stringify({ cards, response })).join("\n");
    const verdicts = replies.map((reply) => make24.check(reply, cards, rules));
    expect(verdicts).toEqual(lines(cli(["check", "--input", "-", ...flags(rules)], rows)));
    expect(verdicts[0]?.correct).toBe(true);
  });
}

test("steps are judged and labelled", ({ make24 }) => {
  const response = "8 / 3 = 8/3\n3 + 8/3 = 17/3\n8 * 17/3 = 24";
  const row = JSON.stringify({ cards: [3, 3, 8, 8], response });
  const verdict = make24.checkSteps(response, [3, 3, 8, 8]);
  expect(verdict).toEqual(JSON.parse(cli(["check", "--steps", "--input", "-"], row)));
  expect(verdict).toMatchObject({ wrong_step: 3, lost_at: 2 });
});

// A 32-bit machine must deal what a 64-bit one deals.
for (const options of [
  { count: 50 },
  { count: 20, seed: "18446744073709551615", size: "3..4", unsolvable: 0.25, trace: true },
  { count: 6, seed: 7, rules: "countdown", large: 2 },
  { count: 6, rules: "krypto", difficulty: "easy,medium", lang: "zh" },
  { count: 10, values: "1..1000000", size: 3, targets: "1..1000000000", unsolvable: 1 },
] as Options[]) {
  test(`the set and the worksheet of ${flags(options).join(" ")}`, ({ make24 }) => {
    expect(make24.generate(options)).toEqual(
      lines(cli(["generate", "--format=jsonl", ...flags(options)])),
    );
    const sheet = { ...options, trace: false, title: "<b>4B</b>" };
    expect(make24.worksheet(sheet)).toBe(cli(["generate", "--format=html", ...flags(sheet)]));
  });
}

test("a tree is drawn for cards, or for an expression", ({ make24 }) => {
  const svg = cli(["solve", "3 3 8 8", "--tree=svg"]);
  expect(make24.tree([3, 3, 8, 8])).toBe(svg);
  expect(make24.tree("8 ÷ (3 − 8 ÷ 3)")).toBe(svg);
  expect(make24.explain([3, 3, 8, 8]).workings[0]?.tree).toBe(svg);
});
