import { ChevronLeft, ChevronRight } from "lucide-react";
import { useCallback, useState } from "react";
import { backend, type Finding, type FrameView, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { JsonTree, RawText } from "../parts";
import { IconButton } from "../widgets/Button";
import { SEVERITY_TONES, worstFirst } from "../widgets/Findings";
import { formatClock, formatCount, formatSize } from "../widgets/format";
import { SCROLLS } from "../widgets/keys";
import { ProblemView } from "../widgets/ProblemView";
import { Tabs } from "../widgets/Tabs";
import { type Selection, select, useView } from "../workbench/view";
import { FrameFinding } from "./FrameFinding";
import { FrameHeaders } from "./FrameHeaders";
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

  const { data: frame, problem } = useFrame(recording, position);
  const selection = useView((view) => view.selection);
  // Counts the times that a finding was pointed at, each of which opens the frame at its field afresh.
  const [pointed, setPointed] = useState<{ selection: Selection | null; times: number }>({ selection: null, times: 0 });
  if (!frame) return problem && <ProblemView problem={problem} />;

  const findings = worstFirst(frame.findings);
  const finding = findings.find((each) => isChosen(each, selection)) ?? findings[0];
  if (selection?.finding && selection.position === frame.position && selection !== pointed.selection) {
    setPointed({ selection, times: pointed.times + 1 });
    if (finding?.header) setTab("Headers");
    else if (finding?.place || tab === "Headers") setTab("Decoded");
  }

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
      {finding && (
        <FrameFinding
          findings={findings}
          shown={finding}
          onChoose={(finding) => select({ ...selection, task, position: frame.position, finding })}
        />
      )}
      <div className="frame-bar">
        <Tabs label="Show the frame as" tabs={TABS} current={tab} onChoose={setTab} />
        <time className="clip">{formatClock(frame.time)}</time>
      </div>
      <div className="frame-body">
        <div key={pointed.times}>
          {tab === "Headers" ? (
            <FrameHeaders frame={frame} finding={finding} />
          ) : (
            <Bytes recording={recording} frame={frame} finding={finding} decoded={tab === "Decoded"} />
          )}
        </div>
      </div>
    </section>
  );
}

/** A request is shown with its response's headers, so it follows the recording until those have come. */
function useFrame(recording: RecordingId, position: number) {
  const at = useView((view) => view.at);
  const [isUnanswered, setUnanswered] = useState(false);
  const ask = useCallback(async () => {
    const frame = await backend.frame(recording, at, position);
    setUnanswered(at === null && frame.exchange.status === null);
    return frame;
  }, [recording, at, position]);
  return useAnswer(ask, isUnanswered ? recording : null);
}

function isChosen({ rule, message, position }: Finding, selection: Selection | null): boolean {
  const chosen = selection?.position === position ? selection.finding : undefined;
  return typeof chosen === "object" && chosen.rule === rule && chosen.message === message;
}

interface BytesProps {
  recording: RecordingId;
  frame: FrameView;
  finding?: Finding;
  decoded: boolean;
}

function Bytes({ recording, frame, finding, decoded }: BytesProps) {
  const highlight = finding?.place ? { place: finding.place, tone: SEVERITY_TONES[finding.severity] } : undefined;
  if (decoded && frame.decoded) return <JsonTree recording={recording} content={frame.decoded} highlight={highlight} />;
  if (frame.raw) return <RawText recording={recording} content={frame.raw} />;
  const request = `${frame.exchange.method} ${frame.exchange.url}`;
  return (
    <div className="frame-text" {...SCROLLS}>
      <p className="frame-summary">{frame.summary}</p>
      {request !== frame.summary && <p className="muted">{request}</p>}
    </div>
  );
}
