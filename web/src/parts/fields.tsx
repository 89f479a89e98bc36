// The choices that several screens offer.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { words } from "../settings.ts";

/** `names` has the words for each value. One that it lacks, as from a bad link, shows as none. */
export function Choice(props: {
  label: string;
  value: string;
  names: Record<string, string>;
  onPick: (value: string) => void;
}) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <select value={props.value} onChange={(event) => props.onPick(event.currentTarget.value)}>
        {Object.entries(props.names).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

const OPS = { "+": "+", "-": "−", "*": "×", "/": "÷" } as const;
const GROUPS = {
  more: ["powers", "factorials", "roots", "negation", "join", "any-subset", "faces-as-10"],
  less: ["no-fractions", "no-negatives", "positive", "in-order"],
} as const;

/** Edits rules in their text form: a preset, then each difference from it. */
export function RulesFields({
  rules = "classic",
  onChange,
  children,
}: {
  rules?: string;
  onChange: (rules: string) => void;
  children?: ComponentChildren;
}) {
  const say = words.value;
  const [preset = "", ...given] = rules.split(",");
  // What no control shows could not be switched off again, so the first change drops it.
  const changes = given.filter((it) => it in say.ruleWords || /^(ops|max-digits)=/.test(it));
  const valueOf = (name: string) =>
    changes.find((it) => it.startsWith(`${name}=`))?.slice(name.length + 1);
  const replace = (name: string, word: string | false) => {
    const others = changes.filter((it) => it.split("=")[0] !== name);
    onChange([preset, ...others, word].filter(Boolean).join(","));
  };
  const ops = valueOf("ops") ?? Object.keys(OPS).join("");
  return (
    <>
      <Choice
        label={say.game}
        value={preset}
        names={say.presets}
        onPick={(it) => onChange([it, ...changes].join(","))}
      />
      <details class="more-rules">
        <summary>
          {say.moreRules} {changes.length > 0 && <span class="badge">{changes.length}</span>}
        </summary>
        <fieldset>
          <legend>{say.operatorRow}</legend>
          {Object.entries(OPS).map(([op, sign]) => (
            <Chip
              text={sign}
              label={say.operators[op as keyof typeof OPS]}
              isOn={ops.includes(op)}
              onSwitch={(isOn) => {
                const kept = Object.keys(OPS).filter((it) => (it === op ? isOn : ops.includes(it)));
                replace("ops", kept.length < 4 && `ops=${kept.join("")}`);
              }}
            />
          ))}
        </fieldset>
        {(["more", "less"] as const).map((group) => (
          <fieldset>
            <legend>{say.ruleGroups[group]}</legend>
            {GROUPS[group].map((word) => (
              <Chip
                text={say.ruleWords[word]}
                isOn={changes.includes(word)}
                onSwitch={(isOn) => replace(word, isOn && word)}
              />
            ))}
          </fieldset>
        ))}
        {changes.some((it) => /^(powers|factorials|max-digits)/.test(it)) && (
          <Entry
            label={say.maxDigits}
            isNumber
            value={valueOf("max-digits")}
            placeholder={say.usual}
            onEnter={(it) => replace("max-digits", it !== "" && `max-digits=${it}`)}
          />
        )}
        {children}
      </details>
    </>
  );
}

function Chip(props: {
  text: string;
  label?: string;
  isOn: boolean;
  onSwitch: (isOn: boolean) => void;
}) {
  return (
    <label class="chip">
      <input
        type="checkbox"
        aria-label={props.label}
        checked={props.isOn}
        onChange={(event) => props.onSwitch(event.currentTarget.checked)}
      />
      {props.text}
    </label>
  );
}

/** A text that counts once it is entered or left. Until then, it is the user's. */
export function Entry(props: {
  label: string;
  value?: string;
  placeholder?: string;
  isNumber?: boolean;
  onEnter: (text: string) => void;
}) {
  const [draft, setDraft] = useDraft(props.value);
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        value={draft}
        inputMode={props.isNumber ? "numeric" : "text"}
        placeholder={props.placeholder}
        autocomplete="off"
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={({ currentTarget: { value } }) => {
          // An emptied field shows its usual value again.
          if (!value.trim()) setDraft(props.value ?? "");
          props.onEnter(value.trim());
        }}
      />
    </label>
  );
}

/** A text that is being edited. It starts again whenever `value` changes. */
export function useDraft(value = ""): [string, (draft: string) => void] {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  return [draft, setDraft];
}
