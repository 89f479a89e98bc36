// A game that is over: how it went, and the other solutions.

import type { StoredGame, View } from "make24";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../parts/icon.tsx";
import { Mascot } from "../parts/mascot.tsx";
import { Failed } from "../parts/notices.tsx";
import { SmallCards, written } from "../parts/numbers.tsx";
import { Share } from "../parts/share.tsx";
import { link, type Query } from "../route.ts";
import { useJob } from "../search/client.ts";
import { words } from "../settings.ts";
import "./ending.css";
import { type Deal, gameOptions } from "./round.ts";

interface Props {
  head: ComponentChildren;
  game: StoredGame;
  view: View;
  hand: Query;
  kind: Deal["kind"];
  /** Whether it has only just ended. */
  isFresh: boolean;
  onNext: () => void;
}

export function Ending({ head, game, view, hand, kind, isFresh, onNext }: Props) {
  const say = words.value;
  const { ending, level, points, target } = view;
  const isSolved = ending === "solved";
  const isWon = isSolved || ending === "no_solution";
  // Calculations are the same in every language, and the round has the worker when that changes.
  const options = { notation: gameOptions().notation };
  // One solution is found at once, where a list of them may take long.
  const one = useJob("solution", level && !isSolved ? [game, options] : null);
  const others = useJob(
    "otherSolutions",
    level && (isSolved || one.result) ? [game, options] : null,
  );
  const own = view.table.findLast(({ value }) => value === target)?.made;
  const shown = isSolved ? own : (others.result?.[0] ?? one.result);
  const more = others.result?.slice(isSolved ? 0 : 1);

  const next = useRef<HTMLButtonElement & HTMLAnchorElement>(null);
  useEffect(() => void (isFresh && next.current?.focus({ preventScroll: true })), []);

  return (
    <>
      <div class="felt">
        {head}
        <div class="ending">
          {isFresh && isWon && <Confetti />}
          <Mascot mood={isWon ? "cheer" : "idea"} />
          <div id="outcome">
            <h2>
              {ending === "gave_up" && !level ? say.noneExists : ending && say.endings[ending]}
            </h2>
            <SmallCards cards={view.cards} />
            <p class="answer">{shown && `${shown} =\u00a0${written(target)}`}</p>
            {points > 0 && (
              <p class="won">
                <Icon name="star" /> {say.pointsWon(points)}
              </p>
            )}
          </div>
          {kind === "daily" && <p>{say.comeBack}</p>}
          <div class="buttons">
            {kind === "free" ? (
              <button ref={next} class="primary" aria-describedby="outcome" onClick={onNext}>
                {say.next} <Icon name="next" />
              </button>
            ) : (
              <a ref={next} class="button primary" aria-describedby="outcome" href={link("play")}>
                {say.keepPlaying} <Icon name="next" />
              </a>
            )}
            <Share link={link("play", hand)} />
          </div>
        </div>
      </div>
      <Failed {...(one.failure ? one : others)} />
      {more && (
        <section class="panel other-ways">
          {(more.length > 0 || isSolved) && (
            <h2>{more.length > 0 ? say.otherWays : say.onlyWay}</h2>
          )}
          {more.length > 0 && (
            <ul>
              {more.map((it) => (
                <li>{it}</li>
              ))}
            </ul>
          )}
          <a href={link("solve", hand)}>{say.seeAll}</a>
        </section>
      )}
    </>
  );
}

function Confetti() {
  // Multiples of the golden ratio look scattered, and are the same on each drawing.
  const scattered = (piece: number, seed: number) => ((piece * seed * 0.618) % 1).toFixed(2);
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: 40 }, (_, piece) => (
        <i style={{ "--across": scattered(piece, 1), "--late": scattered(piece, piece + 3) }} />
      ))}
    </div>
  );
}
