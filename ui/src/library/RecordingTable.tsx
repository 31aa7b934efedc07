import { type ReactNode, useCallback } from "react";
import { backend, type Digest, type RecordingEntry, type RecordingId, type Window } from "../backend";
import { LIBRARY } from "../backend/useAnswer";
import { EmptyState } from "../widgets/EmptyState";
import { formatDuration, formatWhen, plural } from "../widgets/format";
import { StatePill } from "../widgets/StatePill";
import { VirtualList } from "../widgets/VirtualList";
import "./RecordingTable.css";

const COLUMNS = ["Title", "Agents", "Outcome", "Duration", "Findings", "When"];

interface RowProps {
  onChoose: (entry: RecordingEntry) => void;
  /** The controls at the end of a row. */
  controls?: (entry: RecordingEntry) => ReactNode;
  /** Listed, but not to be chosen. */
  excluded?: RecordingId;
}

interface RecordingTableProps extends RowProps {
  query: string;
  progress?: ReactNode;
}

export function RecordingTable({ query, progress, ...row }: RecordingTableProps) {
  const fetchPage = useCallback((window: Window) => backend.recordings(query, window), [query]);
  return (
    <div className="recording-table">
      <div className="recording-cells recording-columns caption" aria-hidden>
        {COLUMNS.map((column) => (
          <span key={column}>{column}</span>
        ))}
      </div>
      <VirtualList
        role="list"
        aria-label="Recordings"
        fetchPage={fetchPage}
        source={LIBRARY}
        rowHeight={39}
        itemKey={({ id }) => id}
        progress={progress}
        empty={
          query.trim() ? (
            <EmptyState title="No recording matches">
              Titles, agents, messages, artifacts and notes were searched.
            </EmptyState>
          ) : (
            <EmptyState title="No recordings yet">Talk to an agent, or open a recording or a HAR file.</EmptyState>
          )
        }
        renderItem={(entry) => <RecordingRow entry={entry} {...row} />}
      />
    </div>
  );
}

function RecordingRow({ entry, onChoose, controls, excluded }: RowProps & { entry: RecordingEntry }) {
  const { id, title, modified, live, elsewhere, digest, hit } = entry;
  const agents = digest.agents.join(", ");
  return (
    // biome-ignore lint/a11y/useSemanticElements: the virtual list puts its own boxes between a list and its items
    <div className="recording-row" role="listitem">
      <button type="button" className="recording-cells" disabled={id === excluded} onClick={() => onChoose(entry)}>
        <span className="recording-name">
          <strong className="clip" title={title}>
            {title}
          </strong>
          {live && (
            <span className="pill" data-tone="blue">
              <span className="dot" />
              live
            </span>
          )}
          {elsewhere && (
            <span className="pill" data-tone="grey" title="Opened from outside the library">
              file
            </span>
          )}
        </span>
        <span className="muted clip" title={agents}>
          {agents}
        </span>
        <Outcome digest={digest} />
        <span className="muted">{digest.duration > 0 && formatDuration(digest.duration)}</span>
        <FindingCounts digest={digest} />
        <span className="muted" title={new Date(modified).toLocaleString()}>
          {formatWhen(modified)}
        </span>
        {hit && (
          <span className="recording-hit clip">
            {hit.before}
            <mark>{hit.found}</mark>
            {hit.after}
          </span>
        )}
      </button>
      <div className="recording-controls">{controls?.(entry)}</div>
    </div>
  );
}

function Outcome({ digest: { state, failure } }: { digest: Digest }) {
  if (failure === null) return <span>{state && <StatePill state={state} />}</span>;
  return (
    <span className="recording-toned clip" data-tone="red" title={failure}>
      {failure}
    </span>
  );
}

/** Names the worst kind, and leaves the whole count to the tooltip. */
function FindingCounts({ digest: { errors, warnings } }: { digest: Digest }) {
  if (errors + warnings === 0) return <span className="muted">none</span>;
  const [ofErrors, ofWarnings] = [plural(errors, "error"), plural(warnings, "warning")];
  return (
    <span
      className="recording-toned clip"
      data-tone={errors > 0 ? "red" : "amber"}
      title={`${ofErrors}, ${ofWarnings}`}
    >
      {errors > 0 ? ofErrors : ofWarnings}
    </span>
  );
}
