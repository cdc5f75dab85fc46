import {
  AppWindow,
  File,
  FileSpreadsheet,
  FileText,
  Image,
  type LucideIcon,
  Presentation,
} from "lucide-react";
import type { ComponentType } from "react";
import type { Words } from "../i18n";
import { extract } from "./file";
import {
  DocumentView,
  MarkdownView,
  PageView,
  PictureView,
  PlainView,
  SheetsView,
  SlidesView,
} from "./views";

interface Format {
  kind: keyof Words["artifacts"]["kinds"];
  icon: LucideIcon;
  /** From the file to what its view is given. */
  read: (file: Blob, name: string) => Promise<string>;
  view: ComponentType<{ content: string; name: string }>;
}

const text = (file: Blob) => file.text();

const dataUrl = (file: Blob) =>
  new Promise<string>((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(file);
  });

/** The first whose pattern matches the path. */
const FORMATS: [RegExp, Format][] = [
  [/\.docx$/i, { kind: "document", icon: FileText, read: extract, view: DocumentView }],
  [/\.pptx$/i, { kind: "slides", icon: Presentation, read: extract, view: SlidesView }],
  [/\.xlsx?$/i, { kind: "sheet", icon: FileSpreadsheet, read: extract, view: SheetsView }],
  [/\.md$/i, { kind: "markdown", icon: FileText, read: text, view: MarkdownView }],
  [/\.html?$/i, { kind: "page", icon: AppWindow, read: text, view: PageView }],
  [
    /\.(png|jpe?g|gif|webp|svg)$/i,
    { kind: "picture", icon: Image, read: dataUrl, view: PictureView },
  ],
];

export const formatOf = (path: string): Format =>
  FORMATS.find(([pattern]) => pattern.test(path))?.[1] ?? {
    kind: "file",
    icon: File,
    read: text,
    view: PlainView,
  };
