import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Form } from "react-aria-components";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";

interface Props {
  /** Of the mutation that saves. */
  saving: { isPending: boolean; isSuccess: boolean; error: Error | null; reset: () => void };
  /** Left out where nothing can be saved. */
  onSave?: () => void;
  actions?: ReactNode;
  children: ReactNode;
}

export function SettingsForm({ saving, onSave, actions, children }: Props) {
  const t = useTranslations().settings;
  return (
    <Form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        onSave?.();
      }}
    >
      <div className="form" onChange={saving.reset}>
        {children}
      </div>
      <ErrorMessage error={saving.error} />
      <div className="form-actions">
        {onSave && (
          <Button type="submit" className="button primary" isPending={saving.isPending}>
            {t.save}
          </Button>
        )}
        {actions}
        <span role="status" className="success">
          {saving.isSuccess && (
            <>
              <Check />
              {t.saved}
            </>
          )}
        </span>
      </div>
    </Form>
  );
}
