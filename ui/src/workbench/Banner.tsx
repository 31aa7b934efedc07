import { type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../widgets/Button";
import "./Banner.css";

interface BannerProps {
  icon: LucideIcon;
  text: string;
  /** What can be done about it. */
  children?: ReactNode;
  onDismiss: () => void;
}

/** Says what has just happened. Unlike a notice, it stays until it is dismissed. */
export function Banner({ icon: Icon, text, children, onDismiss }: BannerProps) {
  return (
    <div className="banner" role="status">
      <Icon aria-hidden />
      <span className="clip" title={text}>
        {text}
      </span>
      {children}
      <span className="spacer" />
      <IconButton icon={X} label="Dismiss" onClick={onDismiss} />
    </div>
  );
}
