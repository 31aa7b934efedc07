import type { Finding, Severity } from "../backend";
import { ProblemView } from "./ProblemView";

export const SEVERITY_TONES = { error: "red", warning: "amber", note: "grey" } as const;

/** The severities that occur, worst first, each with its findings. */
export function bySeverity(findings: Finding[]): [Severity, Finding[]][] {
  return (Object.keys(SEVERITY_TONES) as Severity[])
    .map((severity): [Severity, Finding[]] => [severity, findings.filter((each) => each.severity === severity)])
    .filter(([, found]) => found.length > 0);
}

export function Findings({ findings }: { findings: Finding[] }) {
  const worstFirst = bySeverity(findings).flatMap(([, found]) => found);
  return worstFirst.map(({ rule, severity, title, message, remedy }) => (
    <ProblemView key={`${rule} ${message}`} problem={{ title, cause: message, remedy }} tone={SEVERITY_TONES[severity]}>
      <code className="muted">
        {severity} · {rule}
      </code>
    </ProblemView>
  ));
}
