import { Menu } from "lucide-react";
import { createContext, type ReactNode, use, useEffect } from "react";
import { useTranslations } from "../i18n";
import { IconButton } from "./IconButton";

/** Null where the sidebar is always there. */
export const OpenNavigation = createContext<(() => void) | null>(null);

/** The top of every page. */
export function PageBar({ title, children }: { title: string; children?: ReactNode }) {
  const t = useTranslations();
  const open = use(OpenNavigation);
  useEffect(() => {
    document.title = `${title} · surefoot`;
  }, [title]);
  return (
    <header className="bar">
      {open && <IconButton icon={Menu} label={t.app.openNavigation} onPress={open} />}
      <h1>{title}</h1>
      {children}
    </header>
  );
}
