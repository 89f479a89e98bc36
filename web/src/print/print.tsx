// The screen that makes a worksheet. Its options are all in the address.

import type { WorksheetOptions } from "make24";
import { useEffect, useRef } from "preact/hooks";
import { Choice, Entry, RulesFields } from "../parts/fields.tsx";
import { Icon } from "../parts/icon.tsx";
import { Failed, Notice } from "../parts/notices.tsx";
import { Share } from "../parts/share.tsx";
import { amend, link, type Query } from "../route.ts";
import { useJob } from "../search/client.ts";
import { lang, words } from "../settings.ts";
import "./print.css";

const LANGUAGES = { en: "English", zh: "中文" };
const SEEDS = 100_000;
/** The browser could not lay out many more without a pause. */
const MOST_PUZZLES = 200;

export function Print({ query }: { query: Query }) {
  const say = words.value;
  const { title, count = "8", rules, target, difficulty, seed = "1" } = query;
  const sheet = { title, count, rules, target, difficulty, seed, lang: query.lang ?? lang.value };
  const isOffered = !(Number(count) > MOST_PUZZLES);
  const job = useJob("worksheet", isOffered ? [sheet as WorksheetOptions] : null);
  const page = job.failure || !isOffered ? undefined : job.latest;
  const frame = useRef<HTMLIFrameElement>(null);
  const print = () => frame.current?.contentWindow?.print();

  // The browser's own shortcut would print the app around the sheet.
  useEffect(() => {
    const intercept = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "p") return;
      event.preventDefault();
      print();
    };
    addEventListener("keydown", intercept);
    return () => removeEventListener("keydown", intercept);
  }, []);

  return (
    <div class="desk">
      <section class="panel form">
        <h1>{say.printHeading}</h1>
        <Entry
          label={say.sheetTitle}
          value={title}
          placeholder={say.titleExample}
          onEnter={(title) => amend({ title })}
        />
        <div class="pair">
          <Entry label={say.puzzles} isNumber value={count} onEnter={(count) => amend({ count })} />
          <Choice
            label={say.level}
            value={difficulty ?? "any"}
            names={say.levels}
            onPick={(it) => amend({ difficulty: it === "any" ? "" : it })}
          />
          <Choice
            label={say.language}
            value={sheet.lang}
            names={LANGUAGES}
            onPick={(lang) => amend({ lang })}
          />
          <Entry
            label={say.target}
            value={target}
            placeholder={say.usual}
            onEnter={(target) => amend({ target })}
          />
        </div>
        <RulesFields rules={rules} onChange={(rules) => amend({ rules })} />
        <div class="pair">
          <Entry label={say.seed} isNumber value={seed} onEnter={(seed) => amend({ seed })} />
          <button onClick={() => amend({ seed: String(Math.floor(Math.random() * SEEDS)) })}>
            <Icon name="shuffle" /> {say.shuffle}
          </button>
        </div>
        <button class="primary" disabled={!job.result} onClick={print}>
          <Icon name="print" /> {say.print}
        </button>
        <div class="pair">
          <button disabled={!job.result} onClick={() => download(job.result ?? "")}>
            <Icon name="download" /> {say.download}
          </button>
          <Share link={link("print", sheet)} />
        </div>
      </section>
      <div class="result">
        {isOffered ? <Failed {...job} /> : <Notice text={say.tooMany(MOST_PUZZLES)} />}
        {/* The page may open the print dialog, and may run no script. */}
        {page && (
          <iframe
            ref={frame}
            class="preview"
            title={say.preview}
            sandbox="allow-same-origin allow-modals"
            srcdoc={page}
          />
        )}
      </div>
    </div>
  );
}

function download(page: string): void {
  const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: "worksheet.html" }).click();
  URL.revokeObjectURL(href);
}
