// The language and the colours. They follow the browser until the user picks them.

import { computed, signal } from "@preact/signals";
import { isOneOf, stored } from "./storage.ts";
import { chinese } from "./words/chinese.ts";
import { english } from "./words/english.ts";

export type Language = "en" | "zh";

export const pickedLang = stored("lang", isOneOf<Language>(["en", "zh"]));
export const lang = computed(
  () => pickedLang.value ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
);
export const words = computed(() => (lang.value === "zh" ? chinese : english));

const darkness = matchMedia("(prefers-color-scheme: dark)");
const prefersDark = signal(darkness.matches);
darkness.addEventListener("change", ({ matches }) => (prefersDark.value = matches));

export const pickedTheme = stored("theme", isOneOf(["light", "dark"] as const));
export const theme = computed(() => pickedTheme.value ?? (prefersDark.value ? "dark" : "light"));
