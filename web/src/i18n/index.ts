import { Refusal } from "../api/client";
import { stored } from "../stored";
import { en } from "./en";
import { zh } from "./zh";

export type Words = typeof en;

export const DICTIONARIES = { en, "zh-CN": zh } satisfies Record<string, Words>;
export type Language = keyof typeof DICTIONARIES;

export const language = stored<Language>(
  "language",
  navigator.language.startsWith("zh") ? "zh-CN" : "en",
);

export const useWords = (): Words => DICTIONARIES[language.use()];

export const explain = (error: Error, t: Words) =>
  error instanceof Refusal ? error.message : t.shell.unreachable;
