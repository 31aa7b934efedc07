import { useEffect, useRef, useState } from "react";
import type { RecordingId } from "../backend";
import { ErrorBoundary } from "../widgets/ErrorBoundary";
import { useOverview } from "../workbench/answers";
import { useView } from "../workbench/view";
import { FramePanel } from "./FramePanel";
import { TaskPanel } from "./TaskPanel";
import "./Inspector.css";

/** Nobody can read frames faster, and each one costs several calls and a redrawn tree. */
const FOLLOW_MILLIS = 400;

/** The task and the frame behind the selection; with nothing selected, the latest of each. */
export function Inspector({ recording, withFrames = true }: { recording: RecordingId; withFrames?: boolean }) {
  const at = useView((view) => view.at);
  const selection = useView((view) => view.selection);
  const { data: overview } = useOverview(recording);
  // A call ends in a frame without bytes, and what was said last tells more than that.
  const latest = useThrottled(overview?.latestWithBytes || overview?.position || 0, FOLLOW_MILLIS);

  // Live, the frames of several tasks take turns too fast for the panel to follow them.
  const taskAtPosition = at === null ? null : overview?.frameTask;
  const task = selection ? selection.task : (taskAtPosition ?? overview?.latestTask ?? null);
  const position = selection?.position ?? at ?? latest;
  return (
    <aside className="inspector" aria-label="Inspector">
      <ErrorBoundary>
        {task !== null && <TaskPanel recording={recording} task={task} />}
        {withFrames && overview && position > 0 && (
          <FramePanel recording={recording} position={position} last={overview.position} task={task} />
        )}
      </ErrorBoundary>
    </aside>
  );
}

/** Changes at most once in the interval, and always arrives at the last value. */
function useThrottled(value: number, intervalMillis: number): number {
  const [shown, setShown] = useState(value);
  const changedAt = useRef(-Infinity);
  useEffect(() => {
    if (value === shown) return;
    const show = () => {
      changedAt.current = performance.now();
      setShown(value);
    };
    const timer = setTimeout(show, Math.max(0, changedAt.current + intervalMillis - performance.now()));
    return () => clearTimeout(timer);
  }, [value, shown, intervalMillis]);
  return shown;
}
