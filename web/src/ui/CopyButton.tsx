import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { useTranslations } from "../i18n";
import { IconButton } from "./IconButton";

export function CopyButton({ text }: { text: () => string }) {
  const t = useTranslations();
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    await navigator.clipboard.writeText(text());
    setCopied(true);
    setTimeout(setCopied, 1500, false);
  };
  if (!isSecureContext) return null; // The browser has no clipboard for such a page.
  return (
    <IconButton
      className="copy"
      icon={copied ? Check : Copy}
      label={copied ? t.chat.copied : t.chat.copy}
      onPress={copy}
    />
  );
}
