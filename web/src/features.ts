/** The list of features. No other file imports their folders. */
import { type LucideIcon, Settings, Workflow } from "lucide-react";
import type { ComponentType } from "react";
import type { ChatExtension } from "./chat/extension";
import { game } from "./games";
import type { Words } from "./i18n";
import { SettingsPage } from "./settings/SettingsPage";
import { TasksPage } from "./tasks/TasksPage";

interface Page {
  /** The page's own routes are relative to this. */
  path: string;
  icon: LucideIcon;
  title: (t: Words) => string;
  component: ComponentType;
}

/** Every page beside the conversations. Each gets a route and a link in the sidebar. */
export const PAGES: Page[] = [
  { path: "/tasks", icon: Workflow, title: (t) => t.tasks.title, component: TasksPage },
  { path: "/settings", icon: Settings, title: (t) => t.settings.title, component: SettingsPage },
];

export const CHAT_EXTENSIONS: ChatExtension[] = [game];
