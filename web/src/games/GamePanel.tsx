import "./games.css";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Download, RotateCcw } from "lucide-react";
import { useState } from "react";
import { api, dataOf } from "../api/client";
import { readOnce, saveAs } from "../artifacts/file";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { IconButton } from "../ui/IconButton";
import { SidePanel } from "../ui/SidePanel";
import { GameFrame } from "./GameFrame";
import { Outcome } from "./Outcome";
import { useStatus } from "./status";
import { Verdict } from "./Verdict";

export function GamePanel({ onClose }: { onClose: () => void }) {
  const t = useTranslations();
  const { id } = useConversation();
  const [starts, setStarts] = useState(0);
  const [thrown, setThrown] = useState<string | null>(null);
  const status = useStatus();
  const version = status.data?.version;
  // Only a change of its files may interrupt a play.
  const game = useQuery({
    queryKey: ["game", id, version],
    queryFn: async () => ({ version, html: await fetchGame(id) }),
    enabled: Boolean(version),
    placeholderData: keepPreviousData,
    ...readOnce,
  });
  const save = useMutation({
    mutationFn: async () => {
      const html = await fetchGame(id);
      saveAs(`${titleOf(html) || "game"}.html`, html);
    },
  });

  function restart() {
    setStarts(starts + 1);
    void status.refetch();
  }

  const actions = (
    <>
      <IconButton icon={RotateCcw} label={t.games.restart} onPress={restart} />
      <IconButton icon={Download} label={t.games.download} onPress={() => save.mutate()} />
    </>
  );
  const error = status.error ?? game.error;
  return (
    <SidePanel title={t.games.title} actions={actions} onClose={onClose}>
      <ErrorMessage error={error ?? save.error} />
      {!error && !game.data && <p className="muted preview-note">{t.artifacts.loading}</p>}
      {status.data && !status.error && !game.isPending && (
        <div className="game">
          {game.data && (
            <div className="stage">
              <GameFrame
                key={`${game.data.version} ${starts}`}
                html={game.data.html}
                onError={setThrown}
              />
              <p className="muted preview-note">{t.games.controls}</p>
            </div>
          )}
          <section className="verdict" aria-label={t.games.verdict}>
            <Outcome status={status.data} thrown={game.data ? thrown : null} />
            {status.data.verdict && <Verdict key={version} {...status.data.verdict} />}
          </section>
        </div>
      )}
    </SidePanel>
  );
}

const fetchGame = (id: string) =>
  dataOf(api.GET("/api/conversations/{id}/game", { params: { path: { id } }, parseAs: "text" }));

/** A parsed document runs nothing. */
const titleOf = (html: string) =>
  new DOMParser().parseFromString(/<title>[^<]*/.exec(html)?.[0] ?? "", "text/html").title;
