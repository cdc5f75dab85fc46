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
import type { Translations } from "../i18n";
import { extract } from "./file";
import {
  DocumentPreview,
  MarkdownPreview,
  PagePreview,
  PicturePreview,
  PlainPreview,
  SheetsPreview,
  SlidesPreview,
} from "./previews";

interface Format {
  kind: keyof Translations["artifacts"]["kinds"];
  icon: LucideIcon;
  /** From the file to what its preview is given. */
  read: (file: Blob, name: string) => Promise<string>;
  preview: ComponentType<{ content: string; name: string }>;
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
  [/\.docx$/i, { kind: "document", icon: FileText, read: extract, preview: DocumentPreview }],
  [/\.pptx$/i, { kind: "slides", icon: Presentation, read: extract, preview: SlidesPreview }],
  [/\.xlsx?$/i, { kind: "sheet", icon: FileSpreadsheet, read: extract, preview: SheetsPreview }],
  [/\.md$/i, { kind: "markdown", icon: FileText, read: text, preview: MarkdownPreview }],
  [/\.html?$/i, { kind: "page", icon: AppWindow, read: text, preview: PagePreview }],
  [
    /\.(png|jpe?g|gif|webp|svg)$/i,
    { kind: "picture", icon: Image, read: dataUrl, preview: PicturePreview },
  ],
];

/** Whether its figures are claims. Those of code, for one, are not. */
export const isDocument = (path: string) => /\.(docx|pptx|xlsx?|md|html?|csv|tsv|txt)$/i.test(path);

export const formatOf = (path: string): Format =>
  FORMATS.find(([pattern]) => pattern.test(path))?.[1] ?? {
    kind: "file",
    icon: File,
    read: text,
    preview: PlainPreview,
  };
