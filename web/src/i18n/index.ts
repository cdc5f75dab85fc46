import { ApiError } from "../api/client";
import { storedValue } from "../storage";
import { en, type Translations } from "./en";
import { zh } from "./zh";

export type { Translations };

export const DICTIONARIES = { en, "zh-CN": zh } satisfies Record<string, Translations>;
export type Language = keyof typeof DICTIONARIES;

export const language = storedValue<Language>(
  "language",
  navigator.language.startsWith("zh") ? "zh-CN" : "en",
);

export const useTranslations = (): Translations => DICTIONARIES[language.use()];

export const errorText = (error: Error, t: Translations) =>
  error instanceof ApiError ? error.message : t.app.unreachable;
