// The functions of the package. Each converts its arguments and calls the module.

import * as core from "./core.js";
import { checked, encode, encodeOptions } from "./encode.js";
import { guarded } from "./instance.js";
import type * as Options from "./options.js";
import type * as Records from "./records.js";
import type { Cards, Reply } from "./records.js";

export * from "./errors.js";
export * from "./game.js";
export { init, init as default } from "./instance.js";
export type * from "./options.js";
export type * from "./records.js";

function ask<T>(
  call: (cards: string, options: string) => string,
  cards: Cards,
  options?: object,
): T {
  return JSON.parse(guarded(() => call(encode(cards), encodeOptions(options)))) as T;
}

/** One solution, or null if there is none. */
export function solve(cards: Cards, options?: Options.SolveOptions): string | null {
  return guarded(() => core.solutions(encode(cards), encodeOptions(options), false)) || null;
}

/** Every distinct solution, simplest first. */
export function solveAll(cards: Cards, options?: Options.SolveAllOptions): string[] {
  const lines = guarded(() => core.solutions(encode(cards), encodeOptions(options), true));
  return lines ? lines.split("\n") : [];
}

/** The record of `make24 solve --json`, which can hold a count, steps, a rating and the nearest value. */
export function solveRecord(cards: Cards, options?: Options.RecordOptions): Records.SolveRecord {
  return ask(core.solveRecord, cards, options);
}

/** That record, with the steps and the tree of each of its solutions. */
export function explain(cards: Cards, options?: Options.RecordOptions): Records.Explanation {
  return ask(core.explain, cards, options);
}

/** Every value that the cards make, ascending. */
export function reachable(cards: Cards, options?: Options.ReachOptions): Records.Exact[] {
  return ask(core.reachable, cards, options);
}

/** The record of `make24 reach --json`, which can hold an expression for each value. */
export function reachRecord(
  cards: Cards,
  options?: Options.ReachRecordOptions,
): Records.ReachRecord {
  return ask(core.reachRecord, cards, options);
}

/** Judges an answer, which may be a model's whole reply. A wrong answer is a verdict, not an error. */
export function check(
  answer: Reply,
  cards: Cards,
  options?: Options.CheckOptions,
): Records.Verdict {
  return ask((...rest) => core.check(encode(answer), ...rest), cards, options);
}

/** Judges a worked solution, one step a line. */
export function checkSteps(
  steps: Reply,
  cards: Cards,
  options: Omit<Options.CheckOptions, "steps"> = {},
): Records.StepsVerdict {
  return check(steps, cards, { ...checked(options), steps: true }) as Records.StepsVerdict;
}

/** A hint for the numbers on the table. */
export function hint(cards: Cards, options?: Options.HintOptions): Records.HintRecord {
  return ask(core.hint, cards, options);
}

/** Each legal move, and whether the target can be made after it. */
export function moves(cards: Cards, options?: Options.MovesOptions): Records.MovesRecord {
  return ask(core.moves, cards, options);
}

/** How hard the puzzle is for a person, or null if it has no solution. */
export function rate(cards: Cards, options?: Options.RateOptions): Records.Rating | null {
  return ask(core.rate, cards, options);
}

/** A set of different puzzles. The same options give the same set. */
export function generate(options?: Options.GenerateOptions): Records.GeneratedRecord[] {
  return JSON.parse(
    guarded(() => core.generate(encodeOptions(options))),
  ) as Records.GeneratedRecord[];
}

/** A worksheet with its answer key, as one page of HTML that loads nothing else. */
export function worksheet(options?: Options.WorksheetOptions): string {
  return guarded(() => core.worksheet(encodeOptions(options)));
}

/** A solution of the cards as a tree, by default in SVG. A text may also be an expression to draw. */
export function tree(cards: Cards, options?: Options.TreeOptions): string {
  return guarded(() => core.tree(encode(cards), encodeOptions(options)));
}
