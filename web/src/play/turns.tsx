// An open game: what the player has picked so far, and each thing that they can do.

import type { Operator, View } from "make24";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "../parts/icon.tsx";
import { Mascot, type Mood } from "../parts/mascot.tsx";
import { sentence } from "../parts/notices.tsx";
import { SIGNS, written } from "../parts/numbers.tsx";
import { Share } from "../parts/share.tsx";
import { link, type Query } from "../route.ts";
import type { Turn, Turned } from "../search/jobs.ts";
import { lang, words } from "../settings.ts";
import { Table } from "./table.tsx";

interface Props {
  head: ComponentChildren;
  view: View;
  hand: Query;
  wantsFocus: boolean;
  take: (turn: Turn) => Promise<Turned | undefined>;
}

const isDrawn = (operator: Operator) =>
  operator === "+" || operator === "-" || operator === "*" || operator === "/";

export function Turns({ head, view, hand, wantsFocus, take }: Props) {
  const say = words.value;
  const [picked, setPicked] = useState<{ place?: number; operator?: Operator }>({});
  // It stays while the player picks, so that a hint can be followed.
  const [remark, setRemark] = useState<{ text: string; mood: Mood }>();
  useEffect(() => setRemark(undefined), [lang.value]);

  async function play(turn: Turn): Promise<boolean> {
    const turned = await take(turn);
    if (!turned) return false;
    const { hint, refusal, view: after } = turned;
    if (refusal) setRemark({ text: sentence(refusal), mood: "oops" });
    else if (hint) setRemark({ text: sentence(hint), mood: "idea" });
    else if (after.is_stuck) setRemark({ text: say.stuck, mood: "oops" });
    else
      setRemark({
        text: turn.kind === "undo" ? say.undone : (after.steps.at(-1) ?? ""),
        mood: "calm",
      });
    // The result of a tap is picked already, as most players go on with it.
    const isNew = ({ made }: View["table"][number]) => view.table.every((old) => old.made !== made);
    const place = turn.kind === "tap" && !after.is_stuck ? after.table.findLastIndex(isNew) : -1;
    if (!hint) setPicked(place < 0 ? {} : { place });
    return !refusal;
  }

  function tapCard(place: number) {
    const { place: first, operator } = picked;
    if (first === place) setPicked({});
    else if (first !== undefined && operator)
      void play({ kind: "tap", operator, places: [first, place] });
    else setPicked({ place });
    if (remark?.mood !== "idea") setRemark(undefined);
  }

  function tapOperator(operator: Operator) {
    const { place } = picked;
    if (place === undefined) return setRemark({ text: say.pickCardFirst, mood: "oops" });
    if (view.unary_ops.includes(operator))
      return void play({ kind: "tap", operator, places: [place] });
    setPicked({ place, operator: operator === picked.operator ? undefined : operator });
    if (remark?.mood !== "idea") setRemark(undefined);
  }

  const prompt = view.is_stuck
    ? say.stuck
    : picked.operator
      ? say.pickSecond
      : picked.place !== undefined
        ? say.pickOperator
        : say.pickCard;
  // A button that cannot be used keeps the focus, which `disabled` would lose.
  const action = (
    kind: Exclude<Turn["kind"], "tap" | "play">,
    icon: IconName,
    text: string,
    isOffered = true,
    isUrged = false,
  ) => (
    <button
      class={isUrged ? "primary" : undefined}
      aria-disabled={!isOffered}
      onClick={() => isOffered && void play({ kind })}
    >
      <Icon name={icon} />
      {text}
    </button>
  );
  return (
    <>
      <div class="felt">
        {head}
        <Table view={view} picked={picked} wantsFocus={wantsFocus} onTap={tapCard} />
        <div class="operators" role="group" aria-label={say.operatorRow}>
          {[...view.binary_ops, ...view.unary_ops].map((it) => (
            <button
              key={it}
              data-operator={it}
              aria-label={say.operators[it]}
              aria-pressed={it === picked.operator}
              onClick={() => tapOperator(it)}
            >
              {isDrawn(it) ? <Icon name={it} /> : SIGNS[it]}
            </button>
          ))}
        </div>
      </div>
      <div class={`speech ${remark?.mood ?? ""}`}>
        <Mascot mood={remark?.mood ?? "calm"} />
        <p role="status">{remark?.text || prompt}</p>
      </div>
      <div class="actions">
        {action("undo", "undo", say.undo, view.can_undo, view.is_stuck)}
        {action("hint", "hint", say.hint)}
        {view.level === null && action("claimNoSolution", "none", say.noSolution)}
        {view.can_declare
          ? action("declare", "tick", say.declare(written(view.nearest?.value ?? view.target)))
          : action("giveUp", "flag", say.giveUp)}
        <Share link={link("play", hand)} />
      </div>
      <Typing onEnter={(text) => play({ kind: "play", text })} />
    </>
  );
}

/** A refused text stays, to be corrected. Typing a number anywhere on the page types it here. */
function Typing({ onEnter }: { onEnter: (text: string) => Promise<boolean> }) {
  const say = words.value;
  const [text, setText] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const redirect = ({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent) => {
      const isTaken = ctrlKey || metaKey || altKey || (target as Element).closest("input, select");
      if (!isTaken && /^[\d(]$/.test(key)) field.current?.focus();
    };
    addEventListener("keydown", redirect);
    return () => removeEventListener("keydown", redirect);
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.trim()) void onEnter(text).then((isTaken) => isTaken && setText(""));
  };
  return (
    <form class="typing" onSubmit={submit}>
      <input
        ref={field}
        value={text}
        aria-label={say.typeLabel}
        placeholder={say.typeLabel}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="go"
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button>{say.go}</button>
    </form>
  );
}
