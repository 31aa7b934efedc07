import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import "./Placard.css";

interface PlacardProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}

/** Stands where content would be, and says why it is not. */
export function Placard({ icon: Icon, title, children }: PlacardProps) {
  return (
    <div className="placard">
      <Icon aria-hidden />
      <div className="placard-words">
        <p className="placard-title" title={title}>
          {title}
        </p>
        <div className="muted">{children}</div>
      </div>
    </div>
  );
}
