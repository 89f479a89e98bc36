// One round: opening it, sending its turns to the worker, and its clock.

import { batch } from "@preact/signals";
import type { GameOptions, View } from "make24";
import { useEffect, useRef, useState } from "preact/hooks";
import { cancel, type Failure, isBusy, run } from "../search/client.ts";
import type { Start, Table, Turn, Turned } from "../search/jobs.ts";
import { lang } from "../settings.ts";
import { wasDamaged } from "../storage.ts";
import { type Round, rounds, session } from "./progress.ts";

/** Where the puzzle of a screen comes from. */
export interface Deal {
  kind: keyof typeof rounds;
  rules: string;
  start: Start;
}

export const gameOptions = (): GameOptions => ({ lang: lang.value, notation: "unicode" });

/** The stored round if it came from this deal, and else a new one. `deal` must not change. */
export function useRound(deal: Deal) {
  const round = rounds[deal.kind];
  const source = JSON.stringify(deal.start);
  // Another tab may store a round of another deal. This one then goes on with its own.
  const own = useRef<Round | null>(null);
  if (round.value?.source === source) own.current = round.value;
  const save = (changed: Round | null) => (round.value = own.current = changed);
  const game = own.current?.game;
  const [view, setView] = useState<View>();
  const [failure, setFailure] = useState<Failure>();
  const [attempt, setAttempt] = useState(0);
  // The game in storage differs from the one shown at first, and after a turn in another tab.
  const shown = useRef("");
  const wanted = JSON.stringify([game, lang.value]);

  const show = ({ game, view }: Table) => {
    shown.current = JSON.stringify([game, lang.value]);
    save({ source, game, seconds: own.current?.seconds ?? 0 });
    setView(view);
    setFailure(undefined);
  };

  useEffect(() => {
    if (shown.current === wanted) return;
    let isWanted = true;
    void run("open", game ? { stored: game } : deal.start, gameOptions()).then(
      ({ result, failure }) => {
        if (!isWanted) return;
        if (result) return show(result);
        if (!game || failure.kind !== "input") return setFailure(failure);
        wasDamaged.value = true;
        save(null);
      },
    );
    return () => void (isWanted = false);
  }, [wanted, attempt]);
  useEffect(() => cancel, []);

  const isRunning = view?.ending === null;
  useEffect(() => {
    if (!isRunning) return;
    const timer = setInterval(() => {
      if (document.hidden || !own.current) return;
      save({ ...own.current, seconds: own.current.seconds + 1 });
    }, 1000);
    return () => clearInterval(timer);
  }, [isRunning]);

  /** Gives nothing if the turn was not taken. While one is under way, the table is out of date. */
  async function take(turn: Turn): Promise<Turned | undefined> {
    if (!game || isBusy.value) return;
    const { result, failure } = await run("turn", game, turn, session.value, gameOptions());
    if (!result) return void setFailure(failure);
    batch(() => {
      session.value = result.session;
      show(result);
    });
    return result;
  }

  return {
    game,
    view,
    failure,
    seconds: own.current?.seconds ?? 0,
    take,
    retry: () => {
      setFailure(undefined);
      setAttempt(attempt + 1);
    },
    dealAgain: () => {
      setView(undefined);
      save(null);
    },
  };
}
