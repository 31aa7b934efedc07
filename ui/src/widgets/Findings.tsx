import type { Finding } from "../backend";
import { ProblemView } from "./ProblemView";

export const SEVERITY_TONES = { error: "red", warning: "amber", note: "grey" } as const;

export function Findings({ findings }: { findings: Finding[] }) {
  return findings.map(({ rule, severity, title, message, remedy }) => (
    <ProblemView key={`${rule} ${message}`} problem={{ title, cause: message, remedy }} tone={SEVERITY_TONES[severity]}>
      <code className="muted">
        {severity} · {rule}
      </code>
    </ProblemView>
  ));
}
