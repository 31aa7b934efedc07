import type { ReactNode } from "react";
import "./EmptyState.css";

/** Stands in the middle of a pane that has nothing to show, and says why. */
export function EmptyState({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty-state">
      <h2>{title}</h2>
      {children}
    </div>
  );
}
