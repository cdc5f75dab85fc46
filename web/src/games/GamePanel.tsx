import "./games.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { api, dataOf, ApiError, type Schema } from "../api/client";
import { fetchArtifact } from "../artifacts/file";
import { SandboxedFrame } from "../artifacts/SandboxedFrame";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { IconButton } from "../ui/IconButton";
import { SidePanel } from "../ui/SidePanel";
import { lastCheck, VERDICT } from "./checks";
import { Verdict } from "./Verdict";

export function GamePanel({ onClose }: { onClose: () => void }) {
  const t = useTranslations();
  const { id, log } = useConversation();
  const [starts, setStarts] = useState(0);
  const { data, error, isPending } = useQuery({
    queryKey: ["game", id, lastCheck(log)?.position],
    queryFn: () => fetchGame(id),
    placeholderData: keepPreviousData,
    // Only a new check may interrupt a play.
    staleTime: Infinity,
    gcTime: 0,
  });
  const restart = (
    <IconButton icon={RotateCcw} label={t.games.restart} onPress={() => setStarts(starts + 1)} />
  );
  return (
    <SidePanel title={t.games.title} actions={restart} onClose={onClose}>
      <ErrorMessage error={error} />
      {isPending && <p className="muted preview-note">{t.artifacts.loading}</p>}
      {data && (
        <div className="game">
          <div className="stage">
            <SandboxedFrame key={starts} html={data.html} title={t.games.title} autoFocus />
            <p className="muted preview-note">{t.games.controls}</p>
          </div>
          {data.verdict ? (
            <Verdict {...data.verdict} />
          ) : (
            <p className="muted">{t.games.unchecked}</p>
          )}
        </div>
      )}
    </SidePanel>
  );
}

async function fetchGame(id: string) {
  const params = { path: { id } };
  const page = api.GET("/api/conversations/{id}/game", { params, parseAs: "text" });
  const [html, verdict] = await Promise.all([dataOf(page), fetchVerdict(id)]);
  return { html, verdict };
}

/** There is none between the writer's change and its next check. */
async function fetchVerdict(id: string): Promise<Schema["Verdict"] | null> {
  try {
    return JSON.parse(await (await fetchArtifact(id, VERDICT)).text());
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  }
}
