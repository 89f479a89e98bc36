// A button that shows a link, to be copied.

import { useId, useRef, useState } from "preact/hooks";
import { words } from "../settings.ts";
import { Icon } from "./icon.tsx";

export function Share({ link }: { link: string }) {
  const say = words.value;
  const heading = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const address = new URL(link, location.href).href;
  // Where the clipboard is missing or refuses, the link is left selected.
  const copy = () => {
    field.current?.select();
    navigator.clipboard?.writeText(address).then(() => setCopied(true), console.warn);
  };
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        <Icon name="share" />
        {say.share}
      </button>
      <dialog ref={dialog} aria-labelledby={heading} onClose={() => setCopied(false)}>
        <h2 id={heading}>{say.shareHeading}</h2>
        <input
          ref={field}
          readOnly
          value={address}
          aria-labelledby={heading}
          onFocus={() => field.current?.select()}
        />
        <div class="buttons">
          <button type="button" class="primary" aria-live="polite" onClick={copy}>
            {isCopied ? say.copied : say.copy}
          </button>
          <button type="button" onClick={() => dialog.current?.close()}>
            {say.close}
          </button>
        </div>
      </dialog>
    </>
  );
}
