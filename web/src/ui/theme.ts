import { storedValue } from "../storage";

export const THEMES = ["system", "light", "dark"] as const;

export const theme = storedValue<(typeof THEMES)[number]>("theme", "system");
