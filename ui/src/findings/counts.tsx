import type { Overview, RecordingId } from "../backend";
import { SEVERITIES, SEVERITY_TONES } from "../widgets/Findings";
import { formatCount, plural } from "../widgets/format";
import { useOverview } from "../workbench/answers";

function countsOf({ findingCounts }: Overview) {
  const counts = SEVERITIES.map((severity, nth) => ({ severity, count: findingCounts[nth] ?? 0 }));
  return counts.filter(({ count }) => count > 0);
}

/** "1 error, 2 notes". */
export function countWords(overview: Overview): string {
  return countsOf(overview)
    .map(({ severity, count }) => plural(count, severity))
    .join(", ");
}

/** How many rules were broken, in the tone of the gravest. */
export function FindingCount({ recording }: { recording: RecordingId }) {
  const { data: overview } = useOverview(recording);
  const counts = overview ? countsOf(overview) : [];
  if (!overview || !counts[0]) return null;
  const words = countWords(overview);
  return (
    <span
      className="finding-count"
      data-tone={SEVERITY_TONES[counts[0].severity]}
      role="img"
      aria-label={words}
      title={words}
    >
      {formatCount(counts.reduce((sum, { count }) => sum + count, 0))}
    </span>
  );
}
