import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem, ProblemKind } from "../backend";
import { Button } from "./Button";
import "./ProblemView.css";

const NOT_FAILURES: Partial<Record<ProblemKind, string>> = { stopped: "grey", workaround: "amber" };

interface ProblemViewProps {
  problem: Pick<Problem, "title" | "cause" | "remedy"> & Partial<Problem>;
  tone?: "red" | "amber" | "grey";
  onShowFrame?: (position: number) => void;
  /** Controls beside the title. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** What failed, why, what to try, and what really came back. */
export function ProblemView({ problem, tone = "red", onShowFrame, actions, children }: ProblemViewProps) {
  const { title, cause, remedy, evidence } = problem;
  const shownTone = (problem.kind && NOT_FAILURES[problem.kind]) ?? tone;
  const Icon = shownTone === "amber" ? TriangleAlert : CircleAlert;
  return (
    <div className="problem" data-tone={shownTone}>
      <div className="problem-heading">
        <Icon aria-hidden />
        <strong>{title}</strong>
        {evidence?.httpStatus != null && <code>HTTP {evidence.httpStatus}</code>}
        {evidence?.errorCode != null && <code>error {evidence.errorCode}</code>}
        <span className="spacer" />
        {evidence && evidence.position > 0 && onShowFrame && (
          <Button variant="quiet" onClick={() => onShowFrame(evidence.position)}>
            Show frame
          </Button>
        )}
        {actions}
      </div>
      {cause && <p className="problem-cause">{cause}</p>}
      {remedy && <p className="muted">{remedy}</p>}
      {evidence?.body && <pre className="problem-body">{evidence.body}</pre>}
      {children}
    </div>
  );
}
