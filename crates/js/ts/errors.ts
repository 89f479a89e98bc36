// What the package throws. It works as before after each of these.

import type { Limit, Reason } from "./records.js";

/** The parent of the other errors. Thrown itself, it is a fault of make24 or a missing `init()`. */
export class Make24Error extends Error {
  override name = "Make24Error";
}

/** The cards, an option or a stored game cannot be read, or are past a limit. */
export class InputError extends Make24Error {
  override name = "InputError";
}

/** The budget ran out, so it is not known whether there is a solution. */
export class GaveUpError extends Make24Error {
  override name = "GaveUpError";

  constructor(
    message: string,
    /** The part of the budget that ran out. */
    readonly limit: Limit,
  ) {
    super(message);
  }
}

/** A `Game` refuses a turn. The message is for the player, in the language of the game. */
export class PlayError extends Make24Error {
  override name = "PlayError";

  constructor(
    message: string,
    /** Why the move, the answer or the claim is wrong; null if it only comes at the wrong time. */
    readonly reason: Reason | null,
  ) {
    super(message);
  }
}
