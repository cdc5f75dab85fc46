import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useLocation } from "wouter";
import { api } from "../api/client";
import { refreshConversations } from "../conversation/list";
import { useTranslations } from "../i18n";
import { Confirmation } from "../ui/Confirmation";
import { IconButton } from "../ui/IconButton";

export function DeleteConversationButton({ id, title }: { id: string; title: string }) {
  const t = useTranslations();
  const [location, navigate] = useLocation();
  const erase = useMutation({
    mutationFn: () => api.DELETE("/api/conversations/{id}", { params: { path: { id } } }),
    onSuccess() {
      if (location === `/c/${id}`) navigate("/");
      return refreshConversations();
    },
  });
  return (
    <Confirmation
      trigger={<IconButton icon={Trash2} label={t.app.deleteNamed(title)} />}
      question={t.app.deleteTitle}
      subject={title}
      warning={t.app.deleteWarning}
      yes={t.app.delete}
      no={t.app.cancel}
      action={erase}
    />
  );
}
