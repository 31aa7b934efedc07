import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import "./Caution.css";

/** What the user should know before trusting something. Grey if it is only a fact. */
export function Caution({ tone = "amber", children }: { tone?: "amber" | "grey"; children: ReactNode }) {
  return (
    <p className="caution" role="note" data-tone={tone}>
      {tone === "amber" ? <TriangleAlert aria-hidden /> : <Info aria-hidden />}
      <span>{children}</span>
    </p>
  );
}
