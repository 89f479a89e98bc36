// A game, through its class.

import { expect } from "@playwright/test";
import { test } from "./installed.ts";

test("a game is played, stored, and counted", ({ make24: { Game } }) => {
  const game = new Game([4, 4, 10, 10], { notation: "unicode" });
  expect(game.tap("+", [0, 1])).toBe("4 + 4 = 8");
  expect([game.hint().solvable, game.undo(), game.undo()]).toEqual([false, true, false]);
  game.play("10 * 10");

  const again = Game.restore(JSON.stringify(game), game.options);
  expect(again.view()).toEqual(game.view());
  expect(again.view().table.at(-1)).toEqual({ value: 100, made: "10 × 10" });
  const { worth } = again.view();
  again.play("100 - 4 = 96\n96 / 4 = 24");
  expect(again.view()).toMatchObject({ ending: "solved", points: worth, penalties: 1 });
  expect(again.addTo(again.addTo())).toMatchObject({
    played: 2,
    streak: 2,
    points: 2 * (worth ?? 0),
  });
  expect([again.solution(), again.otherSolutions()]).toEqual(["(10 × 10 − 4) ÷ 4", []]);
  expect(game.view().ending).toBeNull();
});

test("a refused turn is a PlayError, and keeps its cost", ({ make24: { Game } }) => {
  const game = new Game([3, 3, 8, 8], { rules: "classic,no-negatives", lang: "zh" });
  const refusal = (reason: string | null) =>
    expect.objectContaining({
      name: "PlayError",
      reason,
      message: expect.stringMatching(/\p{sc=Han}/u),
    });
  expect(() => game.tap("-", [0, 2])).toThrow(refusal("rule"));
  expect(() => game.tap("+", [0, 9])).toThrow(refusal("wrong_cards"));
  expect(() => game.solution()).toThrow(refusal(null));
  expect(() => game.claimNoSolution()).toThrow(refusal("solvable"));
  expect(game.view()).toMatchObject({ steps: [], penalties: 1, ending: null });
});

test("a seed deals the puzzle of the set, and no seed a new one", ({
  make24: { Game, generate },
}) => {
  const options = { rules: "make10", difficulty: "hard", seed: 5 };
  const [row] = generate({ ...options, count: 1 });
  expect(Game.deal(options).view()).toMatchObject({ cards: row?.cards, target: 10, level: "hard" });
  expect(
    new Set(Array.from({ length: 10 }, () => Game.deal().view().cards.join())).size,
  ).toBeGreaterThan(1);
});
