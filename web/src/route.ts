// The address after `#`. It holds all that a link must reproduce, and never reaches a server.

import { signal } from "@preact/signals";
import type { Exact } from "make24";

export type Query = Record<string, string | undefined>;

function read(): { screen: string; query: Query } {
  const [, screen = "", search] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { screen: screen || "play", query: Object.fromEntries(new URLSearchParams(search)) };
}

export const route = signal(read());
addEventListener("hashchange", () => (route.value = read()));

/** The link to a screen. Empty values are left out. */
export function link(screen: string, query: Query = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => !!entry[1]);
  const search = new URLSearchParams(given).toString().replaceAll("%2C", ",");
  return `#/${screen}${search && "?"}${search}`;
}

/** Changes the query of this screen, without a new entry in the history. */
export function amend(changes: Query): void {
  const { screen, query } = route.value;
  history.replaceState(null, "", link(screen, { ...query, ...changes }));
  route.value = read();
}

/** The query of a puzzle. Without its brackets, a lone 3388 would be read back as four cards. */
export function handQuery(
  { cards, target }: { cards: Exact[]; target: Exact },
  rules?: string,
): Query {
  return {
    cards: cards.length > 1 ? cards.join(" ") : `[${cards.join()}]`,
    target: String(target),
    rules,
  };
}
