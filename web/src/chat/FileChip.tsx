import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { formatOf } from "../artifacts/formats";
import { useWords } from "../i18n";
import { StatusMark } from "../ui/StatusMark";
import type { Upload } from "./useUploads";

type Props = Pick<Upload, "name" | "attachment" | "refusal"> & {
  share?: number;
  children?: ReactNode;
};

/** An attachment and its state: on its way, read, or why not. */
export function FileChip({ name, attachment, refusal, share = 1, children }: Props) {
  const t = useWords().composer;
  const problem = refusal ?? attachment?.problem;
  const Icon = formatOf(name).icon;
  const onTheWay = share < 1 ? t.uploading(Math.round(share * 100)) : t.reading;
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
          {problem ?? (attachment ? t.read(attachment.chars) : onTheWay)}
        </small>
      </div>
      {children}
    </li>
  );
}
