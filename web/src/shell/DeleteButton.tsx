import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { Button, Dialog, DialogTrigger, Heading, Modal, ModalOverlay } from "react-aria-components";
import { useLocation } from "wouter";
import { api } from "../api/client";
import { refreshListings } from "../chat/listings";
import { useWords } from "../i18n";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";

export function DeleteButton({ id, title }: { id: string; title: string }) {
  const t = useWords();
  const [location, navigate] = useLocation();
  const erase = useMutation({
    mutationFn: () => api.DELETE("/api/conversations/{id}", { params: { path: { id } } }),
    onSuccess() {
      if (location === `/c/${id}`) navigate("/");
      return refreshListings();
    },
  });
  return (
    <DialogTrigger>
      <IconButton icon={Trash2} label={t.shell.deleteNamed(title)} />
      {/* Its own overlay, or inside the drawer it would take that one for its own. */}
      <ModalOverlay isDismissable>
        <Modal className="modal">
          <Dialog role="alertdialog">
            <Heading slot="title">{t.shell.deleteTitle}</Heading>
            <p className="clip">{title}</p>
            <p className="muted">{t.shell.deleteWarning}</p>
            <Failure error={erase.error} />
            <div className="actions">
              <Button slot="close" className="button" autoFocus>
                {t.shell.cancel}
              </Button>
              <Button
                className="button danger"
                isPending={erase.isPending}
                onPress={() => erase.mutate()}
              >
                {t.shell.delete}
              </Button>
            </div>
          </Dialog>
        </Modal>
      </ModalOverlay>
    </DialogTrigger>
  );
}
