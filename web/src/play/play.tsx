// The screen of play: a picked game, the daily puzzle, or the puzzle of a link.

import type { View } from "make24";
import { useState } from "preact/hooks";
import { Choice } from "../parts/fields.tsx";
import { Icon, type IconName } from "../parts/icon.tsx";
import { Failed, Notice } from "../parts/notices.tsx";
import { LevelBadge, Numeral } from "../parts/numbers.tsx";
import { handQuery, link, type Query } from "../route.ts";
import { words } from "../settings.ts";
import { Ending } from "./ending.tsx";
import "./play.css";
import { level, preset, session } from "./progress.ts";
import { type Deal, useRound } from "./round.ts";
import { Turns } from "./turns.tsx";

export function Play({ isDaily, query }: { isDaily: boolean; query: Query }) {
  const say = words.value;
  // A round that is under way at midnight goes on.
  const [today, setToday] = useState(() => new Date());
  if (!isDaily && today.getDate() !== new Date().getDate()) setToday(new Date());
  const picked = { preset: preset.value ?? "classic", level: level.value ?? "easy" };
  const deal = isDaily
    ? daily(today)
    : Object.keys(query).length > 0
      ? shared(query)
      : free(picked);
  return (
    <div class="play">
      <div class="picks">
        <h1 class={deal.kind === "free" ? "unseen" : undefined}>
          {
            { free: say.screens.play, daily: say.dailyOf(today), shared: say.sharedPuzzle }[
              deal.kind
            ]
          }
        </h1>
        {deal.kind === "free" && (
          <>
            <Choice
              label={say.game}
              value={picked.preset}
              names={say.presets}
              onPick={(it) => (preset.value = it)}
            />
            <Choice
              label={say.level}
              value={picked.level}
              names={say.levels}
              onPick={(it) => (level.value = it)}
            />
          </>
        )}
      </div>
      <Round key={JSON.stringify(deal)} deal={deal} />
    </div>
  );
}

function free({ preset: rules, level }: { preset: string; level: string }): Deal {
  return {
    kind: "free",
    rules,
    start: { deal: { rules, difficulty: level === "any" ? null : level } },
  };
}

/** The date is the seed, so everyone who has the same date has the same puzzle. */
function daily(date: Date): Deal {
  const seed = date.getFullYear() * 10_000 + (date.getMonth() + 1) * 100 + date.getDate();
  return { kind: "daily", rules: "classic", start: { deal: { seed, difficulty: "medium,hard" } } };
}

function shared({ cards = "", target, rules = "classic" }: Query): Deal {
  return { kind: "shared", rules, start: { cards, options: { target, rules } } };
}

function Round({ deal }: { deal: Deal }) {
  const say = words.value;
  const { game, view, failure, seconds, take, retry, dealAgain } = useRound(deal);
  const [hasPlayed, setPlayed] = useState(false);
  const hand = view && handQuery(view, deal.rules);
  const problem =
    deal.kind === "shared" && failure?.kind === "input" ? (
      <Notice text={say.badLink} detail={failure.detail}>
        <a class="button primary" href={link("play")}>
          {say.keepPlaying}
        </a>
      </Notice>
    ) : (
      <Failed failure={failure} retry={retry} />
    );
  const head = (
    <div class="head">
      <p class="goal">
        {view && (
          <>
            {say.make} <Numeral value={view.target} />
          </>
        )}
      </p>
      <dl class="meters">
        <Meter icon="star" name={say.points} value={session.value?.points ?? 0} />
        <Meter icon="flame" name={say.streak} value={session.value?.streak ?? 0} />
        <Meter
          icon="clock"
          name={say.time}
          value={`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}
        />
      </dl>
    </div>
  );
  return (
    <>
      <div class="round">
        {problem}
        {!view || !game || !hand ? (
          !failure && (
            <div class="felt">
              {head}
              <div class="table" />
            </div>
          )
        ) : view.ending ? (
          <Ending
            {...{ head, game, view, hand }}
            kind={deal.kind}
            isFresh={hasPlayed}
            onNext={() => (setPlayed(true), dealAgain())}
          />
        ) : (
          <Turns
            {...{ head, view, hand }}
            wantsFocus={hasPlayed}
            take={(turn) => (setPlayed(true), take(turn))}
          />
        )}
      </div>
      <Notes view={view} />
    </>
  );
}

function Meter({ icon, name, value }: { icon: IconName; name: string; value: number | string }) {
  return (
    <div title={name}>
      <dt>
        <Icon name={icon} />
        <span class="unseen">{name}</span>
      </dt>
      <dd>{value}</dd>
    </div>
  );
}

function Notes({ view }: { view?: View }) {
  const say = words.value;
  const totals = session.value;
  return (
    <div class="notes">
      {view && (
        <section class="panel">
          <h2>{say.steps}</h2>
          {view.steps.length > 0 ? (
            <ol class="steps">
              {view.steps.map((step) => (
                <li>{step}</li>
              ))}
            </ol>
          ) : (
            <p class="quiet">{say.noSteps}</p>
          )}
        </section>
      )}
      {view && (
        <section class="panel">
          <h2>{say.rules}</h2>
          <p>{view.rules}</p>
          <p class="worth">
            {view.level && <LevelBadge level={view.level} />}{" "}
            {view.worth !== null && !view.ending && say.worth(view.worth)}
          </p>
        </section>
      )}
      <section class="panel">
        <h2>{say.progress}</h2>
        <dl class="totals">
          <div>
            <dt>{say.solved}</dt>
            <dd>
              {totals?.solved ?? 0} / {totals?.played ?? 0}
            </dd>
          </div>
          <div>
            <dt>{say.bestStreak}</dt>
            <dd>{totals?.best_streak ?? 0}</dd>
          </div>
        </dl>
      </section>
    </div>
  );
}
