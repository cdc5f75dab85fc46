import type { LucideIcon } from "lucide-react";
import { Button, type ButtonProps, Tooltip, TooltipTrigger } from "react-aria-components";

type Props = ButtonProps & { icon: LucideIcon; label: string; className?: string };

export function IconButton({ icon: Icon, label, className = "", ...button }: Props) {
  return (
    <TooltipTrigger delay={700}>
      <Button {...button} aria-label={label} className={`icon-button ${className}`}>
        <Icon />
      </Button>
      <Tooltip className="tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
