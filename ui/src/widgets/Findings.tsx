import type { ReactNode } from "react";
import type { Finding, Severity } from "../backend";
import { ProblemView } from "./ProblemView";
import "./Findings.css";

export const SEVERITY_TONES = { error: "red", warning: "amber", note: "grey" } as const;

/** The gravest first. */
export const SEVERITIES = Object.keys(SEVERITY_TONES) as Severity[];

/** The severities that occur, worst first, each with its findings. */
export function bySeverity(findings: Finding[]): [Severity, Finding[]][] {
  return SEVERITIES.map((severity): [Severity, Finding[]] => [
    severity,
    findings.filter((each) => each.severity === severity),
  ]).filter(([, found]) => found.length > 0);
}

export function worstFirst(findings: Finding[]): Finding[] {
  return bySeverity(findings).flatMap(([, found]) => found);
}

export function SeverityMark({ severity }: { severity: Severity | null }) {
  if (severity === null) return null;
  return (
    <span className="severity-mark" data-tone={SEVERITY_TONES[severity]}>
      {severity}
    </span>
  );
}

export function Findings({ findings }: { findings: Finding[] }) {
  return worstFirst(findings).map((finding) => (
    <FindingView key={`${finding.rule} ${finding.message}`} finding={finding} />
  ));
}

interface FindingViewProps {
  finding: Finding;
  compact?: boolean;
  children?: ReactNode;
}

export function FindingView({ finding, compact, children }: FindingViewProps) {
  const { rule, severity, title, message, remedy } = finding;
  return (
    <ProblemView problem={{ title, cause: message, remedy }} tone={SEVERITY_TONES[severity]} compact={compact}>
      <code className="finding-rule muted">
        {severity} · {rule}
      </code>
      {children}
    </ProblemView>
  );
}
