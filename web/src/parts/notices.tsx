// What the app says when it waits, and when something goes wrong.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { cancel, type Failure, isBusy } from "../search/client.ts";
import { words } from "../settings.ts";
import { Icon } from "./icon.tsx";
import { Mascot } from "./mascot.tsx";

/** A shorter wait is not worth a word. */
const PATIENCE_MS = 400;

/** The package words its messages in lower case, to follow a label. */
export const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function Notice(props: {
  text: string;
  detail?: string;
  onClose?: () => void;
  children?: ComponentChildren;
}) {
  return (
    <div class="notice">
      <Mascot mood="oops" />
      <p role="alert">
        <b>{props.text}</b> {props.detail && <span lang="en">{sentence(props.detail)}</span>}
      </p>
      {props.children}
      {props.onClose && (
        <button class="plain" aria-label={words.value.close} onClick={props.onClose}>
          <Icon name="*" />
        </button>
      )}
    </div>
  );
}

export function Failed({ failure, retry }: { failure?: Failure; retry: () => void }) {
  if (!failure) return null;
  return (
    <Notice text={words.value.failures[failure.kind]} detail={failure.detail}>
      {(failure.kind === "cancelled" || failure.kind === "broken") && (
        <button onClick={retry}>{words.value.retry}</button>
      )}
    </Notice>
  );
}

export function Thinking() {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    if (!isBusy.value) return setLong(false);
    const timer = setTimeout(() => setLong(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isBusy.value]);
  return (
    <div role="status">
      {isLong && (
        <div class="thinking">
          <span class="spinner" />
          {words.value.thinking}
          <button onClick={cancel}>{words.value.cancel}</button>
        </div>
      )}
    </div>
  );
}
