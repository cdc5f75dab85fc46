import "./artifacts.css";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { Button } from "react-aria-components";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { IconButton } from "../ui/IconButton";
import { download, nameOf } from "./file";
import { formatOf } from "./formats";

export function ArtifactRow({ path }: { path: string }) {
  const t = useTranslations().artifacts;
  const { id, openPanel } = useConversation();
  const { icon: Icon, kind } = formatOf(path);
  const save = useMutation({ mutationFn: () => download(id, path) });
  return (
    <div>
      <div className="artifact">
        <Button onPress={() => openPanel({ kind: "artifact", path })}>
          <span className="tile">
            <Icon />
          </span>
          <span className="clip">
            <b>{path}</b>
            <small className="muted">{t.kinds[kind]}</small>
          </span>
        </Button>
        <IconButton
          icon={Download}
          label={t.download(nameOf(path))}
          onPress={() => save.mutate()}
        />
      </div>
      <ErrorMessage error={save.error} />
    </div>
  );
}
