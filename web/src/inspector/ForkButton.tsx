import { useMutation } from "@tanstack/react-query";
import { GitFork } from "lucide-react";
import { Button } from "react-aria-components";
import { useLocation } from "wouter";
import { api, dataOf } from "../api/client";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";

/** `at` gives the position of the last event to keep. */
export function ForkButton({ at }: { at: () => number }) {
  const t = useTranslations().inspector;
  const { id } = useConversation();
  const [, navigate] = useLocation();
  const fork = useMutation({
    mutationFn: () =>
      dataOf(
        api.POST("/api/conversations/{id}/fork", { params: { path: { id } }, body: { at: at() } }),
      ),
    onSuccess: ({ conversation }) => navigate(`/c/${conversation}`),
  });
  return (
    <div className="fork">
      <Button className="button quiet" isPending={fork.isPending} onPress={() => fork.mutate()}>
        <GitFork />
        {t.fork}
      </Button>
      <ErrorMessage error={fork.error} />
    </div>
  );
}
