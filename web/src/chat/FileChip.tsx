import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { formatOf } from "../artifacts/formats";
import { useTranslations } from "../i18n";
import { StatusMark } from "../ui/StatusMark";
import type { Upload } from "./useUploads";

type Props = Pick<Upload, "name" | "attachment" | "error"> & {
  progress?: number;
  children?: ReactNode;
};

/** An attachment and its state: on its way, read, or why not. */
export function FileChip({ name, attachment, error, progress = 1, children }: Props) {
  const t = useTranslations().composer;
  const problem = error ?? attachment?.problem;
  const Icon = formatOf(name).icon;
  const progressText = progress < 1 ? t.uploading(Math.round(progress * 100)) : t.reading;
  return (
    <li className="chip">
      {problem ? (
        <CircleAlert className="mark failed" />
      ) : attachment ? (
        <Icon />
      ) : (
        <StatusMark status="running" />
      )}
      <div>
        <div className="clip" title={name}>
          {name}
        </div>
        <small className={problem ? "error" : "muted"}>
          {problem ?? (attachment ? t.read(attachment.chars) : progressText)}
        </small>
      </div>
      {children}
    </li>
  );
}
