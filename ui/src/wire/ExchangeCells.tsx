import type { ExchangeRow } from "../backend";
import { SeverityMark } from "../widgets/Findings";
import { formatCount, formatDuration, formatSize } from "../widgets/format";

export function ExchangeTitles() {
  return (
    <div className="wire-row wire-exchange wire-titles" aria-hidden>
      <span>Status</span>
      <span>Operation</span>
      <span>Agent</span>
      <span className="wire-number" title="Received">
        Size
      </span>
      <span className="wire-number wire-wide">First byte</span>
      <span className="wire-number wire-wide" title="The longest silence in the response">
        Silence
      </span>
      <span className="wire-number wire-wide" title="Heartbeats">
        Beats
      </span>
      <span className="wire-number">Time</span>
      <span>Timeline</span>
    </div>
  );
}

export function ExchangeCells({ row, axisLength }: { row: ExchangeRow; axisLength: number }) {
  return (
    <>
      <Status row={row} />
      <span className="wire-operation" title={`${row.method} ${row.url}`}>
        <span className="clip">{row.operation}</span>
        {row.isEcho && (
          <span className="muted" title="A second sight of a call that was recorded at its other end too">
            echo
          </span>
        )}
        <SeverityMark severity={row.severity} />
      </span>
      <span className="clip muted" title={[row.agent, row.interface].filter(Boolean).join("\n")}>
        {row.agent}
      </span>
      <span className="wire-number">{formatSize(row.received)}</span>
      <span className="wire-number wire-wide">{row.firstByte !== null && formatDuration(row.firstByte)}</span>
      <span className="wire-number wire-wide">{hasStreamed(row) && formatDuration(row.longestSilence)}</span>
      <span className="wire-number wire-wide">{hasStreamed(row) && formatCount(row.heartbeatCount)}</span>
      <span className="wire-number">{formatDuration(row.duration)}</span>
      <TimingBar row={row} axisLength={axisLength} />
    </>
  );
}

export function hasStreamed({ eventCount, heartbeatCount }: ExchangeRow): boolean {
  return eventCount + heartbeatCount > 0;
}

/** The code alone would mislead: JSON-RPC and gRPC refuse under HTTP 200. */
function outcomeOf({ ending, failure, status }: ExchangeRow): { tone: string; word: string } {
  if (ending === null) return { tone: "blue", word: "open" };
  if (failure !== null) return { tone: "red", word: "failed" };
  return { tone: "grey", word: status === null ? "ended" : "" };
}

function Status({ row }: { row: ExchangeRow }) {
  const { tone, word } = outcomeOf(row);
  return (
    <span className="wire-status clip" data-tone={tone} title={row.failure ?? row.ending ?? undefined}>
      {[row.status, word].filter(Boolean).join(" ")}
    </span>
  );
}

/** Pale while it waits for the response, and solid while that arrives. */
function TimingBar({ row, axisLength }: { row: ExchangeRow; axisLength: number }) {
  const { start, duration, firstByte } = row;
  const waited = firstByte ?? duration;
  const share = (millis: number) => `${(100 * millis) / Math.max(axisLength, start + duration, 1)}%`;
  const words = `Waited ${formatDuration(waited)}, received for ${formatDuration(duration - waited)}`;
  return (
    <span className="wire-timing" data-tone={row.failure === null ? "blue" : "red"} title={words}>
      <span style={{ flexBasis: share(start) }} />
      <span className="wire-waiting" style={{ flexBasis: share(waited) }} />
      {firstByte !== null && <span className="wire-receiving" style={{ flexBasis: share(duration - waited) }} />}
    </span>
  );
}
