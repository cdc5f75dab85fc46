import { useMutation } from "@tanstack/react-query";
import { GitFork } from "lucide-react";
import { Button } from "react-aria-components";
import { useLocation } from "wouter";
import { api, dataOf } from "../api/client";
import { useChat } from "../conversation/context";
import { useWords } from "../i18n";
import { Failure } from "../ui/Failure";

/** `at` gives the position of the last event to keep. */
export function ForkButton({ at }: { at: () => number }) {
  const t = useWords().inspector;
  const { id } = useChat();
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
      <Failure error={fork.error} />
    </div>
  );
}
