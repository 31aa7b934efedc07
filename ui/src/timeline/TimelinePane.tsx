import { SkipBack, StepBack, StepForward } from "lucide-react";
import { useCallback } from "react";
import { backend, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { IconButton } from "../widgets/Button";
import { formatCount, formatDuration } from "../widgets/format";
import { moveTo, useView } from "../workbench/view";
import { Lanes } from "./Lanes";
import { Scrubber, stepBy } from "./Scrubber";
import "./TimelinePane.css";

export function TimelinePane({ recording }: { recording: RecordingId }) {
  const at = useView((view) => view.at);
  const ask = useCallback(async () => {
    const [shown, axis, latest] = await Promise.all([
      backend.overview(recording, at),
      backend.timeline(recording, at, { first: 0, count: 0 }),
      at === null ? null : backend.overview(recording, null),
    ]);
    // The pane is as tall as the whole recording needs, so that it does not move under the pointer while scrubbing.
    return { shown, axis, taskCount: (latest ?? shown).taskCount };
  }, [recording, at]);
  const { data } = useAnswer(ask, recording);

  const { position = 0, lastPosition = 0, elapsed = 0, live = false } = data?.shown ?? {};
  const fraction = at === null || !data?.axis.length ? 1 : data.axis.cursor / data.axis.length;
  return (
    <section className="timeline" aria-label="Timeline">
      <div className="timeline-bar">
        <IconButton icon={SkipBack} label="Go to the start" disabled={position <= 1} onClick={() => moveTo(1)} />
        <IconButton
          icon={StepBack}
          label="Step back"
          disabled={position <= 1}
          onClick={() => stepBy(-1, lastPosition)}
        />
        <IconButton
          icon={StepForward}
          label="Step forward"
          disabled={at === null}
          onClick={() => stepBy(1, lastPosition)}
        />
        <Scrubber
          recording={recording}
          position={position}
          lastPosition={lastPosition}
          length={data?.axis.length ?? 0}
          fraction={fraction}
        />
        <span className="timeline-position mono">
          <span title="Frame">
            {formatCount(position)} / {formatCount(lastPosition)}
          </span>
          <span title="Since the first frame">{formatDuration(elapsed)}</span>
        </span>
        <button
          type="button"
          className="pill timeline-live"
          data-tone={at !== null ? "accent" : live ? "red" : "grey"}
          aria-pressed={at === null}
          title={at === null ? "Showing the latest frame" : "Return to the latest frame"}
          onClick={() => moveTo(null)}
        >
          <span className={at === null ? "dot" : "dot dot-hollow"} />
          Live
        </button>
      </div>
      {!!data?.taskCount && <Lanes recording={recording} taskCount={data.taskCount} cursor={fraction} />}
    </section>
  );
}
