import type { UseMutationResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button, Dialog, DialogTrigger, Heading, Modal, ModalOverlay } from "react-aria-components";
import { ErrorMessage } from "./ErrorMessage";

interface Props {
  trigger: ReactNode;
  question: string;
  subject: string;
  warning: string;
  yes: string;
  no: string;
  action: UseMutationResult<unknown, Error, void>;
}

/** Asks before an action that cannot be undone. */
export function Confirmation({ trigger, question, subject, warning, yes, no, action }: Props) {
  return (
    <DialogTrigger>
      {trigger}
      {/* Its own overlay, or inside the drawer it would take that one for its own. */}
      <ModalOverlay isDismissable>
        <Modal className="modal">
          <Dialog role="alertdialog">
            {({ close }) => (
              <>
                <Heading slot="title">{question}</Heading>
                <p className="clip">{subject}</p>
                <p className="muted">{warning}</p>
                <ErrorMessage error={action.error} />
                <div className="actions">
                  <Button slot="close" className="button" autoFocus>
                    {no}
                  </Button>
                  <Button
                    className="button danger"
                    isPending={action.isPending}
                    onPress={() => action.mutate(undefined, { onSuccess: close })}
                  >
                    {yes}
                  </Button>
                </div>
              </>
            )}
          </Dialog>
        </Modal>
      </ModalOverlay>
    </DialogTrigger>
  );
}
