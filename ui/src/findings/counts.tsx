import { useCallback } from "react";
import { backend, type Overview, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { SEVERITIES, SEVERITY_TONES } from "../widgets/Findings";
import { formatCount, plural } from "../widgets/format";
import { useView } from "../workbench/view";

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

export function useOverview(recording: RecordingId) {
  const at = useView((view) => view.at);
  return useAnswer(
    useCallback(() => backend.overview(recording, at), [recording, at]),
    recording,
  );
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
