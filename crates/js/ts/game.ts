// A round of play. It is held in its stored form, so it needs no freeing and outlives any error.

import * as core from "./core.js";
import { checked, encode, encodeOptions } from "./encode.js";
import { PlayError } from "./errors.js";
import { guarded } from "./instance.js";
import type { DealOptions, SolveOptions } from "./options.js";
import type { Cards, GameHint, Operator, Reason, Session, View } from "./records.js";

/** How a game speaks, and what its searches may spend. They are not stored with it. */
export type GameOptions = Pick<SolveOptions, "lang" | "notation" | "timeout" | "maxMemory">;
/** Plain data, fit for `JSON.stringify` and `postMessage`. */
export type StoredGame = Readonly<Record<string, unknown>>;

interface Turned {
  game: StoredGame;
  answer: unknown;
  refusal: { message: string; reason: Reason | null } | null;
}

/** Takes the place of the cards when a game is made from its stored form. */
class Stored {
  constructor(readonly text: string) {}
}

/** One puzzle and its player. A refused turn throws a `PlayError` and leaves the table as it was. */
export class Game {
  /** They may be changed between turns. */
  options: GameOptions;
  #stored: string;

  /** A game of any puzzle, with or without a solution. */
  constructor(cards: Cards, options: SolveOptions = {}) {
    const { lang, notation, timeout, maxMemory } = checked(options);
    this.options = { lang, notation, timeout, maxMemory };
    this.#stored =
      cards instanceof Stored
        ? cards.text
        : guarded(() => core.newGame(encode(cards), encodeOptions(options)));
  }

  /** A game of a dealt puzzle. Without a `seed`, it is a new one each time. */
  static deal(options: DealOptions & GameOptions = {}): Game {
    const seed = checked(options).seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    const stored = guarded(() => core.dealGame(encode({ ...options, seed, notation: undefined })));
    return Game.restore(stored, options);
  }

  /** A game from `toJSON()` or `JSON.stringify(game)`. A damaged one is an `InputError`. */
  static restore(stored: StoredGame | string, options?: GameOptions): Game {
    const text = typeof stored === "string" ? stored : encode(stored);
    const game = new Game(new Stored(text) as never, options);
    game.view();
    return game;
  }

  toJSON(): StoredGame {
    return JSON.parse(this.#stored) as StoredGame;
  }

  /** All that a screen shows. */
  view(): View {
    return this.#ask("view") as View;
  }

  /** Plays one or more steps, a whole answer or a claim of no solution, and gives the steps taken. */
  play(text: string): string[] {
    return this.#turn({ play: text });
  }

  /** Applies an operator to the numbers at these places on the table, and gives the step. */
  tap(operator: Operator, places: readonly number[]): string {
    return this.#turn<[string]>({ tap: [operator, places] })[0];
  }

  /** Takes back the last move, and says whether there was one. */
  undo(): boolean {
    return this.#turn("undo");
  }

  /** First an idea, then a move, then a solution. Each new hint costs a third of the points. */
  hint(): GameHint {
    return this.#turn("hint");
  }

  /** Says that the puzzle has no solution. Being wrong costs as much as a hint. */
  claimNoSolution(): void {
    this.#turn("claimNoSolution");
  }

  /** In Countdown, ends the game with the nearest value so far. */
  declare(): void {
    this.#turn("declare");
  }

  giveUp(): void {
    this.#turn("giveUp");
  }

  /** After the end, one solution, if the puzzle has any. */
  solution(): string | null {
    return this.#turn<string[]>("solution")[0] ?? null;
  }

  /** After the end, up to `limit` solutions other than the player's own, simplest first. */
  otherSolutions(limit = Number.MAX_SAFE_INTEGER): string[] {
    return this.#turn({ otherSolutions: limit });
  }

  /** The totals of `session` with this game, if it is over. Leave it out for the first game. */
  addTo(session?: Session): Session {
    return this.#turn({ addTo: session ?? null });
  }

  #ask(turn: unknown): unknown {
    return JSON.parse(
      guarded(() => core.turn(this.#stored, encode(turn), encodeOptions(this.options))),
    );
  }

  #turn<T>(turn: unknown): T {
    const { game, answer, refusal } = this.#ask(turn) as Turned;
    this.#stored = JSON.stringify(game);
    if (refusal) throw new PlayError(refusal.message, refusal.reason);
    return answer as T;
  }
}
