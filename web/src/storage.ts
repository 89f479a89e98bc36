// What survives a reload.

import { signal, type Signal } from "@preact/signals";

/** Whether something stored could not be read, and has been set back. */
export const wasDamaged = signal(false);

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

export const isCount = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** 32;

export const isOneOf =
  <T>(choices: readonly T[]) =>
  (value: unknown): value is T =>
    choices.includes(value as T);

/** A value that the browser keeps, and that other tabs share. It is null until it is first set. */
export function stored<T>(name: string, isValid: (value: unknown) => value is T): Signal<T | null> {
  const key = `make24.${name}`;
  const read = (): T | null => {
    const text = attempt(() => localStorage.getItem(key)) ?? "null";
    const value = attempt(() => JSON.parse(text) as unknown);
    if (value === null || isValid(value)) return value;
    wasDamaged.value = true;
    return null;
  };
  const value = signal(read());
  value.subscribe((it) =>
    attempt(() =>
      it === null ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(it)),
    ),
  );
  addEventListener("storage", (event) => {
    if (event.key === key) value.value = read();
  });
  return value;
}

/** Storage may be forbidden or full. The app then works on, and forgets. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
