// All that the worker can be asked. This is the only file that calls the package.

import { explain, Game, PlayError, worksheet } from "make24";
import type {
  DealOptions,
  GameOptions,
  Operator,
  Session,
  SolveOptions,
  StoredGame,
  View,
} from "make24";

export type Start =
  { deal: DealOptions } | { cards: string; options: SolveOptions } | { stored: StoredGame };

export type Turn =
  | { kind: "tap"; operator: Operator; places: number[] }
  | { kind: "play"; text: string }
  | { kind: "undo" | "hint" | "claimNoSolution" | "declare" | "giveUp" };

export interface Table {
  game: StoredGame;
  view: View;
}

export interface Turned extends Table {
  /** With this game counted, if the turn has ended it. */
  session: Session;
  hint?: string;
  refusal?: string;
}

const MOST_OTHER_SOLUTIONS = 6;

const tableOf = (game: Game): Table => ({ game: game.toJSON(), view: game.view() });

function open(start: Start, options: GameOptions): Table {
  if ("stored" in start) return tableOf(Game.restore(start.stored, options));
  if ("deal" in start) return tableOf(Game.deal({ ...start.deal, ...options }));
  return tableOf(new Game(start.cards, { ...start.options, ...options }));
}

function turn(
  stored: StoredGame,
  turn: Turn,
  session: Session | null,
  options: GameOptions,
): Turned {
  const game = Game.restore(stored, options);
  const wasOver = game.view().ending !== null;
  const said: Pick<Turned, "hint" | "refusal"> = {};
  try {
    if (turn.kind === "tap") game.tap(turn.operator, turn.places);
    else if (turn.kind === "play") game.play(turn.text);
    else if (turn.kind === "hint") said.hint = game.hint().message;
    else game[turn.kind]();
  } catch (error) {
    if (!(error instanceof PlayError)) throw error;
    said.refusal = error.message;
  }
  return {
    ...tableOf(game),
    ...said,
    session: wasOver && session ? session : game.addTo(session ?? undefined),
  };
}

export const jobs = {
  explain,
  worksheet,
  open,
  turn,
  solution: (stored: StoredGame, options: GameOptions) => Game.restore(stored, options).solution(),
  otherSolutions: (stored: StoredGame, options: GameOptions) =>
    Game.restore(stored, options).otherSolutions(MOST_OTHER_SOLUTIONS),
};

export type Jobs = typeof jobs;
