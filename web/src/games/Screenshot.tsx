import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Dialog, DialogTrigger, Heading, Modal, ModalOverlay } from "react-aria-components";
import { api, dataOf } from "../api/client";
import { dataUrl, nameOf, readOnce } from "../artifacts/file";
import { useConversation } from "../conversation/context";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { IconButton } from "../ui/IconButton";

type Props = { path: string; version?: string | null };

const PATH = /(verdict-shots\/[\w.-]+?\.png)/;

/** Each screenshot that it names can be opened. */
export function Evidence({ text, version }: { text: string; version: Props["version"] }) {
  return (
    <small className="muted">
      {text.split(PATH).map((part, index) =>
        index % 2 ? (
          <Enlargeable key={index} path={part} version={version}>
            <Button className="link">{part}</Button>
          </Enlargeable>
        ) : (
          part
        ),
      )}
    </small>
  );
}

export function Thumbnail(shot: Props) {
  const name = nameOf(shot.path);
  return (
    <Enlargeable {...shot}>
      <Button aria-label={useTranslations().games.screenshot(name)}>
        <img src={usePicture(shot).data} alt="" />
        <span className="clip">{name.replace(/\.png$/, "")}</span>
      </Button>
    </Enlargeable>
  );
}

function Enlargeable({ children, ...shot }: Props & { children: ReactNode }) {
  const t = useTranslations();
  return (
    <DialogTrigger>
      {children}
      <ModalOverlay isDismissable>
        <Modal className="modal screenshot">
          <Dialog>
            <header>
              <Heading slot="title">{nameOf(shot.path)}</Heading>
              <IconButton slot="close" icon={X} label={t.app.close} />
            </header>
            <Picture {...shot} />
          </Dialog>
        </Modal>
      </ModalOverlay>
    </DialogTrigger>
  );
}

function Picture(shot: Props) {
  const t = useTranslations().games;
  const { data, error } = usePicture(shot);
  return data ? (
    <img src={data} alt={t.screenshot(nameOf(shot.path))} />
  ) : (
    <ErrorMessage error={error} />
  );
}

function usePicture({ path, version }: Props) {
  const { id } = useConversation();
  const params = { path: { id, name: nameOf(path) } };
  return useQuery({
    queryKey: ["game-screenshot", id, version, path],
    queryFn: async () =>
      dataUrl(
        await dataOf(
          api.GET("/api/conversations/{id}/game/screenshots/{name}", { params, parseAs: "blob" }),
        ),
      ),
    ...readOnce,
  });
}
