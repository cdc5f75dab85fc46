import { useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { IconButton } from "../ui/IconButton";
import { SidePanel } from "../ui/SidePanel";
import { CheckedPreview } from "./CheckedPreview";
import { download, fetchArtifact, nameOf } from "./file";
import { formatOf, isDocument } from "./formats";

export function ArtifactPanel({ path, onClose }: { path: string; onClose: () => void }) {
  const t = useTranslations().artifacts;
  const { id, log } = useConversation();
  const name = nameOf(path);
  const { read, preview: Preview } = formatOf(path);
  const { data, error, isPending } = useQuery({
    queryKey: ["artifact", id, path, log.versions.get(path)],
    queryFn: async () => read(await fetchArtifact(id, path), name),
  });
  const save = useMutation({ mutationFn: () => download(id, path) });
  const action = (
    <IconButton icon={Download} label={t.download(name)} onPress={() => save.mutate()} />
  );
  return (
    <SidePanel title={name} actions={action} onClose={onClose}>
      <ErrorMessage error={error ?? save.error} />
      {isPending && <p className="muted preview-note">{t.loading}</p>}
      {data !== undefined &&
        (isDocument(path) ? (
          <CheckedPreview key={data} path={path} content={data} />
        ) : (
          <Preview content={data} name={name} />
        ))}
    </SidePanel>
  );
}
