import { Columns2, FileInput, RotateCw } from "lucide-react";
import { useCallback } from "react";
import { backend, type ImportReport, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { Button } from "../widgets/Button";
import { formatCount, formatDuration, plural } from "../widgets/format";
import { Banner } from "../workbench/Banner";
import { showScreen } from "../workbench/navigation";
import { useView } from "../workbench/view";

const dismiss = () => useView.setState({ origin: null });

export function OriginBanner({ recording }: { recording: RecordingId }) {
  const origin = useView((view) => view.origin);
  if (origin?.recording !== recording) return null;
  if (origin.kind === "rerun") return <RerunBanner recording={recording} original={origin.original} />;
  return <Banner icon={FileInput} text={importWords(origin.report)} onDismiss={dismiss} />;
}

function importWords({ exchanges, skipped, withoutBody, clockShifts }: ImportReport): string {
  const sentences = [
    `Imported ${plural(exchanges, "exchange")} into the library.`,
    skipped > 0 && `Skipped ${plural(skipped, "request")} that ${skipped === 1 ? "is" : "are"} not A2A.`,
    withoutBody > 0 && `The file holds no response body for ${formatCount(withoutBody)} of the exchanges.`,
    ...clockShifts.map(
      ({ file, by }) =>
        `Moved the times of ${file} ${formatDuration(Math.abs(by))} ${by < 0 ? "earlier" : "later"}, to put causes before effects.`,
    ),
  ];
  return sentences.filter(Boolean).join(" ");
}

function RerunBanner({ recording, original }: { recording: RecordingId; original: RecordingId }) {
  const ask = useCallback(() => backend.overview(recording, null), [recording]);
  const running = useAnswer(ask, recording).data?.live ?? true;
  return (
    <Banner
      icon={RotateCw}
      text={running ? "Running the recorded turns again…" : "The run has ended."}
      onDismiss={dismiss}
    >
      {!running && (
        <Button icon={Columns2} onClick={() => showScreen({ kind: "compare", left: original, right: recording })}>
          Compare with the original
        </Button>
      )}
    </Banner>
  );
}
