import { ArrowLeft, ArrowLeftRight } from "lucide-react";
import { useCallback, useState } from "react";
import { backend, type RecordingEntry, type RecordingId, type Window } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { Button, IconButton } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { Checkbox } from "../widgets/fields";
import { formatWhen } from "../widgets/format";
import { Progress } from "../widgets/Progress";
import { rowsOf } from "../widgets/paging";
import { VirtualList } from "../widgets/VirtualList";
import { openRecording, showScreen } from "../workbench/navigation";
import { ComparedRowView, DifferenceCount } from "./ComparedRowView";
import "./Compare.css";

const ENTRIES_AT_A_TIME = 50;

interface Sides {
  left: RecordingId;
  right: RecordingId;
}

export function Compare({ left, right }: Sides) {
  const [onlyDifferences, setOnlyDifferences] = useState(false);
  const [differenceCount, setDifferenceCount] = useState<number | null>(null);
  const fetchPage = useCallback(
    async (window: Window) => {
      const { differenceCount, rows } = await backend.compare(left, right, onlyDifferences, window);
      setDifferenceCount(differenceCount);
      return { ...rows, items: rows.items.map((row, nth) => ({ ...row, index: rows.first + nth })) };
    },
    [left, right, onlyDifferences],
  );
  return (
    <section className="screen compare" aria-label="Comparison">
      <header className="screen-header">
        <IconButton icon={ArrowLeft} label="Back to the recording" onClick={() => showScreen(null)} />
        <h1>Compare</h1>
        {differenceCount !== null && <DifferenceCount count={differenceCount} />}
        <span className="spacer" />
        <Checkbox label="Only differences" checked={onlyDifferences} onChange={setOnlyDifferences} />
        <Button icon={ArrowLeftRight} onClick={() => showScreen({ kind: "compare", left: right, right: left })}>
          Swap sides
        </Button>
      </header>
      <div className="compare-row compare-titles">
        <span />
        <SideTitle recording={left} />
        <SideTitle recording={right} />
      </div>
      <VirtualList
        fetchPage={fetchPage}
        source={LIBRARY}
        rowHeight={33}
        itemKey={({ index }) => index}
        progress={<Progress text="Comparing…" onStop={() => showScreen(null)} />}
        empty={
          <EmptyState title={onlyDifferences ? "No differences" : "Neither recording has a task"}>
            Ids, timestamps, timing, chunk boundaries and the dialect do not count.
          </EmptyState>
        }
        renderItem={(row) => (
          <ComparedRowView
            row={row}
            absentWords="Not in this recording"
            openWords="Open the recording here"
            onOpen={(position, side) => openRecording({ left, right }[side], position)}
          />
        )}
      />
    </section>
  );
}

async function findEntry(recording: RecordingId): Promise<RecordingEntry | undefined> {
  for await (const [entry] of rowsOf((window) => backend.recordings("", window), ENTRIES_AT_A_TIME)) {
    if (entry.id === recording) return entry;
  }
}

function SideTitle({ recording }: { recording: RecordingId }) {
  const ask = useCallback(() => findEntry(recording), [recording]);
  const { data: entry } = useAnswer(ask, LIBRARY);
  return (
    <div className="compare-side">
      <h2 className="clip" title={entry?.title}>
        {entry?.title}
      </h2>
      <p className="muted clip">{entry && [...entry.digest.agents, formatWhen(entry.modified)].join(" · ")}</p>
    </div>
  );
}
