// What the player has picked and done. The browser keeps it.

import type { Session, StoredGame } from "make24";
import { isCount, isObject, isOneOf, stored } from "../storage.ts";
import { english } from "../words/english.ts";

export interface Round {
  /** Tells the deal that it came from: the picked game and level, a date, or a link. */
  source: string;
  /** The package checks it when it reads it. */
  game: StoredGame;
  seconds: number;
}

const isRound = (it: unknown): it is Round =>
  isObject(it) && typeof it.source === "string" && isObject(it.game) && isCount(it.seconds);

const TOTALS = ["played", "solved", "points", "streak", "best_streak"] satisfies (keyof Session)[];
const isSession = (it: unknown): it is Session =>
  isObject(it) && TOTALS.every((total) => isCount(it[total]));

export const preset = stored("preset", isOneOf(Object.keys(english.presets)));
export const level = stored("level", isOneOf(Object.keys(english.levels)));
export const session = stored("session", isSession);
export const rounds = {
  free: stored("round.free", isRound),
  daily: stored("round.daily", isRound),
  shared: stored("round.shared", isRound),
};
