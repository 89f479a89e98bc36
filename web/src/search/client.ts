// Runs one job at a time in the worker, so that the page never waits for a search.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Jobs } from "./jobs.ts";

export interface Request {
  name: keyof Jobs;
  args: unknown[];
}

export interface Failure {
  kind: "input" | "budget" | "cancelled" | "broken";
  /** In English. */
  detail?: string;
}

export type Outcome<T> = { result: T; failure?: never } | { result?: never; failure: Failure };

let worker: Worker | undefined;
/** Takes the outcome of the job that is running. */
let finish: ((outcome: Outcome<never>) => void) | undefined;

export const isBusy = signal(false);

function settle(outcome: Outcome<never>): void {
  const taker = finish;
  finish = undefined;
  isBusy.value = false;
  taker?.(outcome);
}

/** A search cannot hear a message, so its worker is ended. The next job starts a new one. */
function abandon(failure: Failure): void {
  worker?.terminate();
  worker = undefined;
  settle({ failure });
}

export function cancel(): void {
  if (finish) abandon({ kind: "cancelled" });
}

/** Runs a job, in place of any that is still running. */
export function run<Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<Outcome<ReturnType<Jobs[Name]>>> {
  cancel();
  const own = (worker ??= new Worker(new URL("worker.ts", import.meta.url), { type: "module" }));
  own.onmessage = ({ data }: MessageEvent<Outcome<never>>) => {
    if (own !== worker) return;
    // A worker that has failed to load gets no second job.
    if (data.failure?.kind === "broken") abandon(data.failure);
    else settle(data);
  };
  own.onerror = ({ message }) => own === worker && abandon({ kind: "broken", detail: message });
  own.postMessage({ name, args } satisfies Request);
  isBusy.value = true;
  return new Promise((resolve) => (finish = resolve));
}

export interface Job<T> {
  result?: T;
  failure?: Failure;
  /** The last result, perhaps for earlier arguments. */
  latest?: T;
  retry: () => void;
}

/** Runs a job whenever its arguments change, unless they are null. */
export function useJob<Name extends keyof Jobs>(
  name: Name,
  args: Parameters<Jobs[Name]> | null,
): Job<ReturnType<Jobs[Name]>> {
  const [attempt, setAttempt] = useState(0);
  const [done, setDone] = useState<Omit<Job<ReturnType<Jobs[Name]>>, "retry"> & { key?: string }>(
    {},
  );
  const key = JSON.stringify([args, attempt]);
  useEffect(() => {
    if (!args) return;
    let isWanted = true;
    void run(name, ...args).then((outcome) => {
      if (isWanted)
        setDone(({ latest }) => ({ ...outcome, key, latest: outcome.result ?? latest }));
    });
    const own = finish;
    return () => {
      isWanted = false;
      if (finish === own) cancel();
    };
  }, [key]);
  return {
    ...(done.key === key ? done : { latest: done.latest }),
    retry: () => setAttempt(attempt + 1),
  };
}
