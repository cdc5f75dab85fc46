import "./settings.css";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { useLocation } from "wouter";
import { useTranslations } from "../i18n";
import { PageBar } from "../ui/PageBar";
import { AgentSettings } from "./AgentSettings";
import { AppearanceSettings } from "./AppearanceSettings";
import { ModelSettings } from "./ModelSettings";
import { RuntimeSettings } from "./RuntimeSettings";

const TABS = [
  ["model", ModelSettings],
  ["agents", AgentSettings],
  ["runtime", RuntimeSettings],
  ["appearance", AppearanceSettings],
] as const;

export function SettingsPage() {
  const t = useTranslations().settings;
  const [location, navigate] = useLocation();
  const selected = TABS.find(([id]) => location === `/${id}`)?.[0] ?? "model";
  return (
    <main className="page">
      <PageBar title={t.title} />
      <div className="settings">
        <Tabs
          className="column"
          selectedKey={selected}
          onSelectionChange={(id) => navigate(`/${id}`, { replace: true })}
        >
          <TabList aria-label={t.title}>
            {TABS.map(([id]) => (
              <Tab key={id} id={id}>
                {t[id].tab}
              </Tab>
            ))}
          </TabList>
          {TABS.map(([id, Panel]) => (
            <TabPanel key={id} id={id}>
              <Panel />
            </TabPanel>
          ))}
        </Tabs>
      </div>
    </main>
  );
}
