// Numbers, cards and operators as they are drawn.

import type { Exact, Level, Operator } from "make24";
import { words } from "../settings.ts";
import "./numbers.css";

export const SIGNS: Record<Operator, string> = {
  "+": "+",
  "-": "−",
  "*": "×",
  "/": "÷",
  "^": "xʸ",
  "!": "n!",
  sqrt: "√",
  neg: "±",
  join: "1‿2",
};

export const written = (value: Exact): string => String(value).replace("-", "−");

/** A number that shrinks to fit its card. A fraction has its numerator above its denominator. */
export function Numeral({ value }: { value: Exact }) {
  const [top = "", bottom = ""] = written(value).split("/");
  return (
    <span
      class={bottom ? "numeral fraction" : "numeral"}
      style={{ "--digits": String(Math.max(top.length, bottom.length)) }}
    >
      <span>{top}</span>
      {bottom && <span class="unseen">/</span>}
      {bottom && <span>{bottom}</span>}
    </span>
  );
}

/** The suit is only decoration, and goes by the place in the hand. */
export function CardFace({ value, place }: { value: Exact; place: number }) {
  return (
    <span class={`face suit-${place % 4}`}>
      <Numeral value={value} />
    </span>
  );
}

export function SmallCards({ cards }: { cards: readonly Exact[] }) {
  return (
    <span class="small-cards">
      {cards.map((value, place) => (
        <>
          <CardFace value={value} place={place} />{" "}
        </>
      ))}
    </span>
  );
}

export function LevelBadge({ level }: { level: Level }) {
  return <span class={`badge ${level}`}>{words.value.levels[level]}</span>;
}
