import { ChevronRight, type LucideIcon } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useRemembered } from "../../widgets/useRemembered";
import "./Aside.css";

interface AsideProps {
  kind: "thought" | "tool";
  icon: LucideIcon;
  summary: ReactNode;
  rememberAs?: string;
  children: ReactNode;
}

/** What an agent did on the way to its answer: one line, which opens. */
export function Aside({ kind, icon: Icon, summary, rememberAs, children }: AsideProps) {
  const id = useId();
  const [open, setOpen] = useRemembered(`aside ${rememberAs ?? id}`, false);
  return (
    <div className="aside" data-aside={kind}>
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight aria-hidden />
        <Icon aria-hidden />
        {summary}
      </button>
      {open && <div>{children}</div>}
    </div>
  );
}
