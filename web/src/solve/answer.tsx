// What is known about a hand: its solutions, the steps and tree of one, and its rating.

import type { Rating, RecordOptions } from "make24";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../parts/icon.tsx";
import { Failed, sentence } from "../parts/notices.tsx";
import { LevelBadge, Numeral, SmallCards, written } from "../parts/numbers.tsx";
import { Share } from "../parts/share.tsx";
import { handQuery, link, type Query } from "../route.ts";
import { useJob } from "../search/client.ts";
import { lang, words } from "../settings.ts";

const FIRST_LISTED = 24;

export function Answer({ cards, query }: { cards: string; query: Query }) {
  const say = words.value;
  const [limit, setLimit] = useState(FIRST_LISTED);
  const [place, setPlace] = useState(0);
  const { target, rules, distinct } = query;
  const options = {
    target,
    rules,
    distinct,
    lang: lang.value,
    notation: "unicode",
    closest: true,
  } as RecordOptions;
  // One solution is found at once, where a list of them may take long.
  const one = useJob("explain", [cards, options]);
  const all = useJob(
    "explain",
    one.result?.record.solvable ? [cards, { ...options, limit, rate: true }] : null,
  );
  // On a phone the answer is below the form. Who is still picking rules stays with them.
  const isIn = !!(one.latest ?? one.failure);
  useEffect(() => {
    if (!isIn || document.activeElement?.closest(".more-rules")) return;
    document.querySelector(".result > *")?.scrollIntoView({ block: "nearest" });
  }, [isIn]);
  const failed = <Failed {...(one.failure ? one : all)} />;
  const found = all.latest ?? one.latest;
  if (!found) return failed;

  const { record, message, workings } = found;
  const working = workings[place];
  const { count, count_is_lower_bound: isMore = false } = record;
  return (
    <>
      <section class="felt verdict">
        <div class="head">
          <SmallCards cards={record.cards} />
          <p class="goal">
            {say.make} <Numeral value={record.target} />
          </p>
        </div>
        <div role="status">
          <h2>
            {message
              ? sentence(message)
              : count === undefined
                ? say.oneFound
                : say.count(count, isMore)}
          </h2>
          {working && (
            <p class="answer">
              {working.solution} =&nbsp;{written(record.closest?.value ?? record.target)}
            </p>
          )}
        </div>
        <div class="buttons">
          <a class="button" href={link("play", handQuery(record, record.rules))}>
            <Icon name="play" /> {say.playThis}
          </a>
          <Share link={link("solve", query)} />
        </div>
      </section>
      {failed}
      {workings.length > 1 && (
        <section class="panel">
          <h2>{say.solutions}</h2>
          <div class="solutions" style={{ "--length": String(workings.at(-1)?.solution.length) }}>
            {workings.map(({ solution }, own) => (
              <button aria-pressed={own === place} onClick={() => setPlace(own)}>
                {solution}
              </button>
            ))}
          </div>
          {workings.length === limit && (isMore || limit < (count ?? 0)) && (
            <button onClick={() => setLimit(2 * limit)}>{say.showMore}</button>
          )}
        </section>
      )}
      <div class="working">
        {!!working?.steps.length && (
          <section class="panel">
            <h2>{say.steps}</h2>
            <ol class="steps">
              {working.steps.map((step) => (
                <li>{step}</li>
              ))}
            </ol>
          </section>
        )}
        {working && (
          <section class="panel">
            <h2>{say.tree}</h2>
            {/* The package draws it from numbers and operators alone. */}
            <div class="tree" dangerouslySetInnerHTML={{ __html: working.tree }} />
          </section>
        )}
        {record.difficulty && <Difficulty {...record.difficulty} />}
      </div>
    </>
  );
}

function Difficulty({ score, level, reasons }: Rating) {
  return (
    <section class="panel difficulty">
      <h2>
        {words.value.difficulty} <LevelBadge level={level} />
      </h2>
      <div class="scale" style={{ "--score": String(score) }} />
      <ul>
        {reasons.map((reason) => (
          <li>{sentence(reason)}</li>
        ))}
      </ul>
    </section>
  );
}
