// The numbers on the table.

import type { Operator, View } from "make24";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CardFace, Numeral, SIGNS, written } from "../parts/numbers.tsx";
import { words } from "../settings.ts";

interface Props {
  view: View;
  picked: { place?: number; operator?: Operator };
  /** Whether a focus that is lost, with the button that had it, comes here. */
  wantsFocus: boolean;
  onTap: (place: number) => void;
}

export function Table({ view, picked, wantsFocus, onTap }: Props) {
  const table = useRef<HTMLDivElement>(null);
  const tiles = identified(view);
  const keys = tiles.map(({ key }) => key).join();
  const spots = useRef(new WeakMap<Element, [number, number]>());

  useLayoutEffect(() => {
    const buttons = [...(table.current?.querySelectorAll("button") ?? [])];
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    // A card that stays slides from where it was.
    for (const button of buttons) {
      const { offsetLeft: left, offsetTop: top } = button;
      const [x, y] = spots.current.get(button) ?? [left, top];
      if (!isCalm)
        button.animate(
          { translate: [`${x - left}px ${y - top}px`, "0 0"] },
          { duration: 220, easing: "ease-out" },
        );
      spots.current.set(button, [left, top]);
    }
    if (wantsFocus && document.activeElement === document.body)
      buttons.at(-1)?.focus({ preventScroll: true });
  }, [keys]);

  return (
    <div
      ref={table}
      class="table"
      data-size={Math.min(view.cards.length, 7)}
      role="group"
      aria-label={words.value.table}
    >
      {tiles.map(({ key, value, made, dealt }, place) => (
        <button
          key={key}
          class="tile"
          style={{ "--turn": String(made ? 0 : dealt) }}
          aria-label={made ? `${written(value)} (${made})` : written(value)}
          aria-pressed={place === picked.place}
          data-sign={place === picked.place && picked.operator ? SIGNS[picked.operator] : undefined}
          onClick={() => onTap(place)}
        >
          {made ? (
            <span class="face made">
              <Numeral value={value} />
              <small>{made}</small>
            </span>
          ) : (
            <CardFace value={value} place={dealt} />
          )}
        </button>
      ))}
    </div>
  );
}

/** Gives each card its place in the hand as dealt, and each number a key that outlasts a move. */
function identified({ cards, table }: View) {
  const unmatched: unknown[] = [...cards];
  return table.map((tile, place) => {
    const dealt = tile.made ? -1 : unmatched.indexOf(tile.value);
    if (dealt >= 0) unmatched[dealt] = null;
    const twins = table.slice(0, place).filter(({ made }) => made === tile.made).length;
    return { ...tile, dealt, key: tile.made ? `${tile.made} ${twins}` : String(dealt) };
  });
}
