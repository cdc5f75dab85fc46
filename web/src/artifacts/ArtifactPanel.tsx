import { useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useChat } from "../conversation/context";
import { useWords } from "../i18n";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { SidePanel } from "../ui/SidePanel";
import { download, fetchArtifact, nameOf } from "./file";
import { formatOf } from "./formats";

export function ArtifactPanel({ path, onClose }: { path: string; onClose: () => void }) {
  const t = useWords().artifacts;
  const { id, log } = useChat();
  const name = nameOf(path);
  const { read, view: View } = formatOf(path);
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
      <Failure error={error ?? save.error} />
      {isPending && <p className="muted preview-note">{t.loading}</p>}
      {data !== undefined && <View content={data} name={name} />}
    </SidePanel>
  );
}
