// The frame around the screens.

import { useEffect } from "preact/hooks";
import { Icon } from "./parts/icon.tsx";
import { Notice, Thinking } from "./parts/notices.tsx";
import { Play } from "./play/play.tsx";
import { Print } from "./print/print.tsx";
import { link, route } from "./route.ts";
import { lang, pickedLang, pickedTheme, theme, words } from "./settings.ts";
import { Solve } from "./solve/solve.tsx";
import { wasDamaged } from "./storage.ts";

const SCREENS = ["play", "daily", "solve", "print"] as const;

export function App() {
  const { screen: asked, query } = route.value;
  const screen = SCREENS.find((it) => it === asked);
  useEffect(() => void scrollTo(0, 0), [asked]);
  const say = words.value;
  const otherTheme = theme.value === "dark" ? "light" : "dark";
  const otherLang = lang.value === "zh" ? "en" : "zh";
  return (
    <>
      <header class="top">
        <a class="logo" href={link("play")}>
          <img src="icon.svg" alt="" />
          <span>
            make<b>24</b>
          </span>
        </a>
        <nav aria-label={say.menu}>
          {SCREENS.map((it) => (
            <a href={link(it)} aria-current={it === screen ? "page" : undefined}>
              <Icon name={it} />
              {say.screens[it]}
            </a>
          ))}
        </nav>
        <button class="plain" lang={otherLang} onClick={() => (pickedLang.value = otherLang)}>
          {say.otherLanguage}
        </button>
        <button
          class="plain"
          aria-label={say.toTheme[otherTheme]}
          onClick={() => (pickedTheme.value = otherTheme)}
        >
          <Icon name={otherTheme} />
        </button>
      </header>
      <main>
        {wasDamaged.value && (
          <Notice text={say.damaged} onClose={() => (wasDamaged.value = false)} />
        )}
        {!screen && <Notice text={say.badLink} onClose={() => location.replace(link("play"))} />}
        {screen === "solve" ? (
          <Solve query={query} />
        ) : screen === "print" ? (
          <Print query={query} />
        ) : (
          <Play isDaily={screen === "daily"} query={screen ? query : {}} />
        )}
        <Thinking />
      </main>
    </>
  );
}
