import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useLocation } from "wouter";
import { api } from "../api/client";
import { refreshListings } from "../conversation/listings";
import { useWords } from "../i18n";
import { Confirmation } from "../ui/Confirmation";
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
    <Confirmation
      trigger={<IconButton icon={Trash2} label={t.shell.deleteNamed(title)} />}
      question={t.shell.deleteTitle}
      subject={title}
      warning={t.shell.deleteWarning}
      yes={t.shell.delete}
      no={t.shell.cancel}
      action={erase}
    />
  );
}
