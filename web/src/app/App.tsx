import "./app.css";
import { useLayoutEffect, useState } from "react";
import { Dialog, I18nProvider, Modal, ModalOverlay } from "react-aria-components";
import { Route, Switch } from "wouter";
import { token } from "../api/token";
import { ChatPage } from "../chat/ChatPage";
import { CHAT_EXTENSIONS, PAGES } from "../features";
import { language, useTranslations } from "../i18n";
import { OpenNavigation } from "../ui/PageBar";
import { theme } from "../ui/theme";
import { useNarrow } from "../ui/useNarrow";
import { Sidebar } from "./Sidebar";
import { SignIn } from "./SignIn";

export function App() {
  const [lang, scheme] = [language.use(), theme.use()];
  useLayoutEffect(() => {
    document.documentElement.lang = lang;
    document.documentElement.dataset.theme = scheme;
  }, [lang, scheme]);
  return <I18nProvider locale={lang}>{token.use() ? <Layout /> : <SignIn />}</I18nProvider>;
}

function Layout() {
  const t = useTranslations();
  const narrow = useNarrow();
  const [drawer, setDrawer] = useState(false);
  return (
    <div className="layout">
      {narrow ? (
        <ModalOverlay isDismissable isOpen={drawer} onOpenChange={setDrawer}>
          <Modal className="drawer">
            <Dialog aria-label={t.app.navigation}>
              <Sidebar onLeave={() => setDrawer(false)} />
            </Dialog>
          </Modal>
        </ModalOverlay>
      ) : (
        <Sidebar />
      )}
      <OpenNavigation value={narrow ? () => setDrawer(true) : null}>
        <Switch>
          {PAGES.map(({ path, component: Page }) => (
            <Route key={path} path={path} nest>
              <Page />
            </Route>
          ))}
          <Route>
            <ChatPage extensions={CHAT_EXTENSIONS} />
          </Route>
        </Switch>
      </OpenNavigation>
    </div>
  );
}
