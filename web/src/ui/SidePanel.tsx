import { X } from "lucide-react";
import type { ReactNode } from "react";
import { FocusScope } from "react-aria";
import { Dialog, Modal } from "react-aria-components";
import { useTranslations } from "../i18n";
import { IconButton } from "./IconButton";
import { useNarrow } from "./useNarrow";

type Props = { title: string; actions?: ReactNode; children: ReactNode; onClose: () => void };

/** Beside the page, or over it where the page is narrow. */
export function SidePanel({ title, actions, children, onClose }: Props) {
  const t = useTranslations();
  const content = (
    <>
      <div className="bar">
        <h2>{title}</h2>
        {actions}
        <IconButton icon={X} label={t.app.close} onPress={onClose} />
      </div>
      <div className="panel-body" tabIndex={0} ref={focus}>
        {children}
      </div>
    </>
  );
  return useNarrow() ? (
    <Modal isOpen onOpenChange={onClose} className="cover">
      <Dialog aria-label={title} className="panel">
        {content}
      </Dialog>
    </Modal>
  ) : (
    <FocusScope restoreFocus>
      <aside
        aria-label={title}
        className="panel"
        onKeyDown={(e) => e.key === "Escape" && onClose()}
      >
        {content}
      </aside>
    </FocusScope>
  );
}

const focus = (element: HTMLElement | null) => element?.focus();
