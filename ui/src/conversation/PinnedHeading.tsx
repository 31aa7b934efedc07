import { useCallback } from "react";
import { backend, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { ConnectionMark, StatePill } from "../widgets/StatePill";
import { useView } from "../workbench/view";

export const PINNED_HEIGHT = 32;

/** Stands in for a task's heading once that has scrolled away, and leads back to it. */
export function PinnedHeading({ recording, task }: { recording: RecordingId; task: number }) {
  const at = useView((view) => view.at);
  const askTask = useCallback(() => backend.task(recording, at, task), [recording, at, task]);
  const { data: view } = useAnswer(askTask, recording);
  if (!view) return null;
  return (
    <button
      type="button"
      className="pinned-heading"
      style={{ height: PINNED_HEIGHT }}
      title="Go to the start of the task"
      onClick={() => useView.setState({ scrollRequest: { task } })}
    >
      <StatePill state={view.state} />
      <strong className="clip">{view.title}</strong>
      <span className="heading-agent clip">{view.agent}</span>
      <ConnectionMark connection={view.connection} />
    </button>
  );
}
