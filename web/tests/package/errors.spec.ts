// Bad input and a spent budget throw typed errors, after which the module still works.

import { expect } from "@playwright/test";
import { node, type Package, test } from "./installed.ts";

const SOLUTION = "8 / (3 - 8 / 3)";
/** Listing its solutions takes more time and memory than a test has. */
const LARGE = [3, 7, 11, 19, 23, 37, 41, 53, 67, 71];

const circle: unknown[] = [];
circle.push(circle);

const BAD: [RegExp, (make24: Package) => unknown][] = [
  [/0\.1 is not a safe integer/, ({ solve }) => solve([0.1, 3])],
  [/9007199254740992 is not a safe integer/, ({ solve }) => solve([2 ** 53, 3])],
  [/NaN is not a safe integer/, ({ solve }) => solve([1, 2], { target: NaN })],
  [/a card must be .*not null/, ({ solve }) => solve(new Array<number>(3))],
  [/the cards must be a list/, ({ solve }) => solve(undefined as never)],
  [/circular/, ({ solve }) => solve(circle as never)],
  [/"x"/, ({ solve }) => solve([3, "x"])],
  [/card/, ({ solve }) => solve([])],
  [/limit/, ({ solve }) => solve(Array.from({ length: 1000 }, () => 1))],
  [/options must be an object/, ({ solve }) => solve([1, 2, 3, 4], 10 as never)],
  [/^goal: there is no such option/, ({ solve }) => solve([1, 2], { goal: 3 } as never)],
  [/^limit: there is no such option/, ({ solve }) => solve([1, 2], { limit: 3 } as never)],
  [/^anySubset: expected true or false/, ({ solve }) => solve([1, 2], { anySubset: 1 as never })],
  [/given with `target`/, ({ solve }) => solve([1, 2], { rules: "countdown" })],
  [/rpn/, ({ solve }) => solve([1, 2], { powers: true, engine: "rpn" })],
  [/only 1362 exist/, ({ generate }) => generate({ count: 5000 })],
  [/at least one puzzle/, ({ worksheet }) => worksheet({ count: 0 })],
  [/stored game/, ({ Game }) => Game.restore('{"format":1}')],
  [/no operator "%"/, ({ Game }) => new Game([1, 2]).tap("%" as never, [0, 1])],
];

test("bad input is an InputError that names it", ({ make24 }) => {
  for (const [message, call] of BAD) {
    expect.soft(() => call(make24), String(message)).toThrow(make24.InputError);
    expect.soft(() => call(make24)).toThrow(message);
    expect(make24.solve([3, 3, 8, 8])).toBe(SOLUTION);
  }
});

test("a card is a safe integer, a bigint or a string", ({ make24: { solve, reachable } }) => {
  expect([
    solve([3n, "3", 8, "8"]),
    solve("3388"),
    solve(Int32Array.of(3, 3, 8, 8) as never),
  ]).toEqual([SOLUTION, SOLUTION, SOLUTION]);
  expect(reachable([10n ** 30n, 1], { ops: "+", timeout: Infinity })).toEqual([
    String(10n ** 30n + 1n),
  ]);
});

test("a spent budget is a GaveUpError, never a miss", ({ make24 }) => {
  const game = new make24.Game([4, 4, 10, 10]);
  const spent = (limit: string): unknown => expect.objectContaining({ name: "GaveUpError", limit });
  expect(() => make24.solveAll(LARGE, { timeout: 0.05 })).toThrow(spent("time"));
  expect(make24.solve([3, 3, 8, 8])).toBe(SOLUTION);
  expect(() => make24.reachable(LARGE, { maxMemory: "1M" })).toThrow(spent("memory"));
  expect(make24.solve([3, 3, 8, 8])).toBe(SOLUTION);
  expect(game.play("10 * 10")).toEqual(["10 * 10 = 100"]);
});

test("the module and its games outlive a trap for want of memory", ({ project }) => {
  const program = `
    import { Game, reachable, solve } from "make24";
    const game = new Game([4, 4, 10, 10]);
    for (const time of [1, 2]) {
      try { reachable([${LARGE.join()}]); } catch (error) { console.log(error.limit, error.message); }
    }
    console.log(solve([3, 3, 8, 8]), game.play("10 * 10")[0]);`;
  const trap = "memory gave up: WebAssembly has no more memory";
  expect(
    node(project, program, ["--input-type=module", "--wasm-max-mem-pages=200"]).split("\n"),
  ).toEqual([trap, trap, `${SOLUTION} 10 * 10 = 100`]);
});
