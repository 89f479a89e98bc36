// The screen that solves any hand. The question is all in the address.

import { Choice, RulesFields, useDraft } from "../parts/fields.tsx";
import { Icon } from "../parts/icon.tsx";
import { SmallCards } from "../parts/numbers.tsx";
import { amend, link, type Query } from "../route.ts";
import { words } from "../settings.ts";
import { Answer } from "./answer.tsx";
import "./solve.css";

const KEYS = Array.from({ length: 13 }, (_, key) => key + 1);

const EXAMPLES: (Query & { cards: string })[] = [
  { cards: "3 3 8 8" },
  { cards: "1 5 5 5" },
  { cards: "25 50 75 100 3 6", target: "952", rules: "countdown" },
  { cards: "1 1 1 1", rules: "classic,factorials" },
];

export function Solve({ query }: { query: Query }) {
  const say = words.value;
  const [cards, setCards] = useDraft(query.cards);
  const [target, setTarget] = useDraft(query.target);
  const ask = (changes?: Query) =>
    amend({ cards: cards.trim(), target: target.trim(), ...changes });
  const submit = (event: Event) => {
    event.preventDefault();
    ask();
  };
  return (
    <div class="desk">
      <form class="panel form" onSubmit={submit}>
        <h1>{say.solveHeading}</h1>
        <div class="hand-fields">
          <label class="field">
            <span>{say.cards}</span>
            <input
              required
              value={cards}
              placeholder="3 3 8 8"
              autocomplete="off"
              spellcheck={false}
              onInput={(event) => setCards(event.currentTarget.value)}
            />
          </label>
          <label class="field">
            <span>{say.target}</span>
            <input
              value={target}
              placeholder={say.usual}
              autocomplete="off"
              onInput={(event) => setTarget(event.currentTarget.value)}
            />
          </label>
        </div>
        <div class="keypad" role="group" aria-label={say.keypad}>
          {KEYS.map((key) => (
            <button type="button" onClick={() => setCards(`${cards.trim()} ${key}`.trim())}>
              {key}
            </button>
          ))}
          <button
            type="button"
            aria-label={say.removeCard}
            onClick={() => setCards(cards.trim().split(/\s+/).slice(0, -1).join(" "))}
          >
            <Icon name="erase" />
          </button>
        </div>
        <RulesFields rules={query.rules} onChange={(rules) => ask({ rules })}>
          <Choice
            label={say.distinct}
            value={query.distinct ?? "essential"}
            names={say.distinctLevels}
            onPick={(distinct) => ask({ distinct })}
          />
        </RulesFields>
        <button class="primary">
          <Icon name="solve" /> {say.solve}
        </button>
      </form>
      <div class="result">
        {query.cards ? (
          <Answer key={link("solve", query)} cards={query.cards} query={query} />
        ) : (
          <Examples />
        )}
      </div>
    </div>
  );
}

function Examples() {
  const say = words.value;
  return (
    <section class="felt examples">
      <h2>{say.examples}</h2>
      {EXAMPLES.map((example, place) => (
        <a href={link("solve", example)}>
          <SmallCards cards={example.cards.split(" ")} />
          {say.exampleNames[place]}
        </a>
      ))}
    </section>
  );
}
