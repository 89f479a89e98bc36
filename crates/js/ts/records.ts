// Arguments and results. A record is what the command line prints with `--json`.

/** A safe integer, a `bigint`, or a string such as `"K"`, `"1.5"` or `"1/3"`. */
export type Card = number | bigint | string;
/** A list of cards, or a text such as `"A 5 5 5"` or `"1 2 3 4 = 10"`. */
export type Cards = readonly Card[] | string;
/** A safe integer, or else a string such as `"8/3"`. It can be given back as a card. */
export type Exact = number | string;
/** A text, or a chat of which the assistant's last message counts. */
export type Reply = string | readonly { role: string; content: string }[];

export type Level = "easy" | "medium" | "hard" | "expert";
export type Limit = "time" | "memory";
export type Operator = "+" | "-" | "*" | "/" | "^" | "!" | "sqrt" | "neg" | "join";
export type Reason =
  | "ok"
  | "too_long"
  | "no_answer"
  | "syntax"
  | "operator"
  | "wrong_cards"
  | "division_by_zero"
  | "rule"
  | "wrong_value"
  | "solvable";

export interface Rating {
  /** From 0 to 1. */
  score: number;
  level: Level;
  reasons: string[];
}

interface Hand {
  cards: Exact[];
  /** The rules, unless they are the classic ones. The option `rules` reads them. */
  rules?: string;
}

export interface SolveRecord extends Hand {
  target: Exact;
  solvable: boolean;
  /** The number of distinct solutions, if they were listed. */
  count?: number;
  /** Whether `limit` ended the search early, so that there may be more than `count`. */
  count_is_lower_bound?: true;
  needs_fractions?: boolean;
  solutions?: string[];
  /** On a miss, the nearest value. */
  closest?: { value: Exact; solution: string };
  steps?: string[];
  difficulty?: Rating | null;
}

export interface GeneratedRecord extends SolveRecord {
  id: number;
  difficulty: Rating | null;
  trace?: string[];
}

export interface ReachRecord extends Hand {
  /** Ascending. */
  reachable: Exact[];
  /** One for each value. */
  solutions?: string[];
}

export interface HintRecord extends Hand {
  target: Exact;
  solvable: boolean;
  level: 1 | 2 | 3;
  message: string;
  /** At level 2, the next move and the numbers that it leaves. */
  step?: string;
  left?: Exact[];
  /** At level 3. */
  solution?: string;
  steps?: string[];
}

export interface MovesRecord extends Hand {
  target: Exact;
  moves: { step: string; left: Exact[]; winnable: boolean }[];
}

export interface Verdict {
  correct: boolean;
  reason: Reason;
  /** The value of the answer, if it has one. */
  value: Exact | null;
  message: string;
}

/** Steps are counted from 1. */
export interface StepsVerdict extends Verdict {
  /** The first step that is illegal or miscalculated. */
  wrong_step: number | null;
  /** The step after which the target can no longer be made; 0 if it never could. */
  lost_at?: number | null;
  labels: { step: string; legal: boolean; winnable: boolean | null }[];
}

export interface Explanation {
  record: SolveRecord;
  /** What there is to say beside the solutions, such as that there is none. */
  message: string | null;
  /** One for each solution or, on a miss, for the nearest value. */
  workings: Working[];
}

export interface Working {
  solution: string;
  steps: string[];
  /** As SVG. */
  tree: string;
}

/** All that a screen shows of a game. It holds nothing that the player may not know. */
export interface View {
  /** The cards as they were dealt. */
  cards: Exact[];
  target: Exact;
  /** The rules in words. */
  rules: string;
  binary_ops: Operator[];
  unary_ops: Operator[];
  /** Null while it is secret, and if there is no solution. */
  level: Level | null;
  /** The numbers now on the table, each with how it was made unless it is a card. */
  table: { value: Exact; made: string | null }[];
  steps: string[];
  can_undo: boolean;
  /** Whether no move is left, so that one must be taken back. */
  is_stuck: boolean;
  can_declare: boolean;
  /** In Countdown, the nearest value so far, if it would score. */
  nearest: { value: Exact; distance: Exact; points: number } | null;
  /** The level of the next hint, if there is a new one. */
  next_hint: 1 | 2 | 3 | null;
  /** The hints and the wrong claims so far. */
  penalties: number;
  /** What getting it right would score now, unless that would give a secret level away. */
  worth: number | null;
  ending: "solved" | "no_solution" | "near" | "gave_up" | null;
  points: number;
}

export interface GameHint {
  message: string;
  /** Whether the target can still be made from the numbers on the table. */
  solvable: boolean;
  /** The steps that it gives away: none, the next or all. */
  steps: string[];
}

/** The totals of the games that a player has finished. */
export interface Session {
  played: number;
  solved: number;
  points: number;
  streak: number;
  best_streak: number;
}
