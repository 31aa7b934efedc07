import type { Attempt, Finding } from "../backend";
import { Attempts } from "../connection/Attempts";
import { bySeverity, Findings, SEVERITY_TONES } from "../widgets/Findings";
import { Fold } from "../widgets/Fold";
import { plural } from "../widgets/format";

/** What is wrong with the card, and how it was found. */
export function CardNotes({ findings, attempts }: { findings: Finding[]; attempts: Attempt[] }) {
  const groups = bySeverity(findings);
  const counts = groups.map(([severity, found]) => plural(found.length, severity));
  const worst = groups[0]?.[0];
  return (
    <div className="card-notes">
      {worst && (
        <Fold summary={`${counts.join(", ")} in this card`} tone={SEVERITY_TONES[worst]}>
          <Findings findings={findings} />
        </Fold>
      )}
      {attempts.length > 0 && (
        <Fold summary={`Found in ${plural(attempts.length, "attempt")}`}>
          <Attempts attempts={attempts} />
        </Fold>
      )}
    </div>
  );
}
