/** The list of features. No other file imports their folders. */
import { type LucideIcon, Settings, Workflow } from "lucide-react";
import type { ComponentType } from "react";
import type { ChatExtension } from "./chat/extension";
import { game, gameSpec } from "./games";
import type { Translations } from "./i18n";
import { SettingsPage } from "./settings/SettingsPage";
import { TaskRoutes } from "./tasks/TaskRoutes";

interface Page {
  /** The page's own routes are relative to this. */
  path: string;
  icon: LucideIcon;
  title: (t: Translations) => string;
  component: ComponentType;
}

/** Every page beside the conversations. Each gets a route and a link in the sidebar. */
export const PAGES: Page[] = [
  { path: "/tasks", icon: Workflow, title: (t) => t.tasks.title, component: TaskRoutes },
  { path: "/settings", icon: Settings, title: (t) => t.settings.title, component: SettingsPage },
];

export const CHAT_EXTENSIONS: ChatExtension[] = [game, gameSpec];
