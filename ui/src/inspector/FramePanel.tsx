import { ChevronLeft, ChevronRight } from "lucide-react";
import { useCallback, useState } from "react";
import { backend, type ExchangeView, type FrameView, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { JsonTree, RawText } from "../parts";
import { IconButton } from "../widgets/Button";
import { Findings } from "../widgets/Findings";
import { formatClock, formatCount, formatSize } from "../widgets/format";
import { ProblemView } from "../widgets/ProblemView";
import { Tabs } from "../widgets/Tabs";
import { select, useView } from "../workbench/view";
import "./FramePanel.css";

const TABS = ["Decoded", "Raw", "Headers"] as const;

interface FramePanelProps {
  recording: RecordingId;
  position: number;
  last: number;
  /** The task that stays in view while stepping through frames. */
  task: number | null;
}

export function FramePanel({ recording, position, last, task }: FramePanelProps) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Decoded");
  const at = useView((view) => view.at);
  const { data: frame, problem } = useAnswer(
    useCallback(() => backend.frame(recording, at, position), [recording, at, position]),
  );
  if (!frame) return problem && <ProblemView problem={problem} />;

  const stepTo = (position: number) => () => select({ task, position });
  return (
    <section className="frame" aria-label="Frame">
      <header className="inspector-heading">
        <h2 className="caption clip" title={frame.label}>
          Frame {formatCount(frame.position)} · {frame.label}
        </h2>
        <span className="frame-size">{frame.raw && formatSize(frame.size)}</span>
        <IconButton icon={ChevronLeft} label="Previous frame" disabled={position <= 1} onClick={stepTo(position - 1)} />
        <IconButton icon={ChevronRight} label="Next frame" disabled={position >= last} onClick={stepTo(position + 1)} />
      </header>
      <Findings findings={frame.findings} />
      <div className="frame-bar">
        <Tabs label="Show the frame as" tabs={TABS} current={tab} onChoose={setTab} />
        <time className="clip">{formatClock(frame.time)}</time>
      </div>
      <div className="frame-body">
        <div>
          {tab === "Headers" ? (
            <Headers exchange={frame.exchange} />
          ) : (
            <Bytes recording={recording} frame={frame} decoded={tab === "Decoded"} />
          )}
        </div>
      </div>
    </section>
  );
}

function Bytes({ recording, frame, decoded }: { recording: RecordingId; frame: FrameView; decoded: boolean }) {
  if (decoded && frame.decoded) return <JsonTree recording={recording} content={frame.decoded} />;
  if (frame.raw) return <RawText recording={recording} content={frame.raw} />;
  return (
    <div className="frame-text">
      <p>{frame.summary}</p>
      <p className="muted">
        {frame.exchange.method} {frame.exchange.url}
      </p>
    </div>
  );
}

function Headers({ exchange }: { exchange: ExchangeView }) {
  return (
    <div className="frame-text">
      <HeaderList title={`${exchange.method} ${exchange.url}`} headers={exchange.requestHeaders} />
      <HeaderList
        title={exchange.status === null ? "No response" : `HTTP ${exchange.status}`}
        headers={exchange.responseHeaders}
      />
    </div>
  );
}

function HeaderList({ title, headers }: { title: string; headers: [string, string][] }) {
  return (
    <div className="frame-headers">
      <h3>{title}</h3>
      {headers.map(([name, value], nth) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a header may be repeated, so only its place identifies it
        <p key={nth}>
          <span>{name}:</span> {value}
        </p>
      ))}
    </div>
  );
}
