import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem, ProblemKind } from "../backend";
import { Button } from "./Button";
import { Fold } from "./Fold";
import { SCROLLS } from "./keys";
import "./ProblemView.css";

const NOT_FAILURES: Partial<Record<ProblemKind, string>> = { stopped: "grey", workaround: "amber" };

/** About two lines. */
const SHORT_BODY = /^.{0,160}\s*$/;

interface ProblemViewProps {
  problem: Pick<Problem, "title" | "cause" | "remedy"> & Partial<Problem>;
  tone?: "red" | "amber" | "grey";
  /** For where it stands among other things that must stay in sight. */
  compact?: boolean;
  onShowFrame?: (position: number) => void;
  /** Controls beside the title. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** What failed, why, what to try, and what really came back. */
export function ProblemView({ problem, tone = "red", compact, onShowFrame, actions, children }: ProblemViewProps) {
  const { title, cause, remedy, evidence } = problem;
  const shownTone = (problem.kind && NOT_FAILURES[problem.kind]) ?? tone;
  const Icon = shownTone === "amber" ? TriangleAlert : CircleAlert;
  const body = evidence?.body && (
    <pre className="problem-body" {...SCROLLS}>
      {evidence.body}
    </pre>
  );
  const foldsBody = compact && evidence?.body && !SHORT_BODY.test(evidence.body);
  return (
    <div className={compact ? "problem problem-compact" : "problem"} data-tone={shownTone}>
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
      {foldsBody ? <Fold summary="What came back">{body}</Fold> : body}
      {children}
    </div>
  );
}
