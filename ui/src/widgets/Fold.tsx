import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import "./Fold.css";

/** One line that opens to show more. What it hides is not drawn until then. */
export function Fold({ summary, tone, children }: { summary: string; tone?: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <div className="fold">
      <button type="button" aria-expanded={open} data-tone={tone} onClick={() => setOpen(!open)}>
        <ChevronRight aria-hidden />
        {summary}
      </button>
      {open && <div>{children}</div>}
    </div>
  );
}
