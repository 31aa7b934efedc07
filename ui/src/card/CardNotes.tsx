import type { Attempt, Finding, Severity } from "../backend";
import { Attempts } from "../connection/Attempts";
import { Findings, SEVERITY_TONES } from "../widgets/Findings";
import { Fold } from "../widgets/Fold";
import { plural } from "../widgets/format";

const WORST_FIRST: Severity[] = ["error", "warning", "note"];

/** What is wrong with the card, and how it was found. */
export function CardNotes({ findings, attempts }: { findings: Finding[]; attempts: Attempt[] }) {
  const sorted = WORST_FIRST.map((severity) => findings.filter((finding) => finding.severity === severity));
  const counts = WORST_FIRST.flatMap((severity, nth) =>
    sorted[nth]?.length ? plural(sorted[nth].length, severity) : [],
  );
  const [worst] = sorted.flat();
  return (
    <div className="card-notes">
      {worst && (
        <Fold summary={`${counts.join(", ")} in this card`} tone={SEVERITY_TONES[worst.severity]}>
          <Findings findings={sorted.flat()} />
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
