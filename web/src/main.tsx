// Starts the app.

import { effect } from "@preact/signals";
import { render } from "preact";
import "./style.css";
import "./parts/controls.css";
import { App } from "./app.tsx";
import { lang, theme, words } from "./settings.ts";

effect(() => {
  document.documentElement.lang = lang.value === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = theme.value;
  document.title = words.value.title;
});

render(<App />, document.body);

// A page that is not served securely has no service workers. It then only works online.
if ("serviceWorker" in navigator)
  navigator.serviceWorker.register("offline.js").catch(console.warn);
