import { Keyboard } from "lucide-react";
import { type ComponentType, type CSSProperties, useCallback } from "react";
import { backend, type Note, READ_ONLY, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { formatCount, formatDuration } from "../widgets/format";
import { ActionButton } from "../workbench/ActionButton";
import { withKeys } from "../workbench/actions";
import { SHOW_KEYS } from "../workbench/KeysDialog";
import { useView } from "../workbench/view";
import { Lanes } from "./Lanes";
import { NoteMarks, NoteText, useNotes } from "./notes";
import { usePlayback } from "./playback";
import { Scrubber } from "./Scrubber";
import { Transport } from "./Transport";
import { TRAVEL } from "./timeTravel";
import "./TimelinePane.css";

interface TimelinePaneProps {
  recording: RecordingId;
  /** Without it, the pane changes nothing in the recording. */
  NoteEditor?: ComponentType<{ note?: Note }>;
}

export function TimelinePane({ recording, NoteEditor }: TimelinePaneProps) {
  const at = useView((view) => view.at);
  const playhead = usePlayback((playback) => playback.axis);
  const notes = useNotes(recording);
  const ask = useCallback(async () => {
    const [shown, axis, latest] = await Promise.all([
      backend.overview(recording, at),
      backend.timeline(recording, at, { first: 0, count: 0 }),
      at === null ? null : backend.overview(recording, null),
    ]);
    return { isAtEnd: at === null, shown, axis, taskCount: (latest ?? shown).taskCount };
  }, [recording, at]);
  const { data } = useAnswer(ask, recording);

  const {
    position = 0,
    lastPosition = 0,
    elapsed = 0,
    live = false,
    latestTask = null,
    taskCount = 0,
  } = data?.shown ?? {};
  const { length = 0, cursor = 0 } = data?.axis ?? {};
  const isAtEnd = data?.isAtEnd ?? at === null;
  const fraction = isAtEnd || length === 0 ? 1 : Math.min(1, (playhead ?? cursor) / length);
  return (
    <section className="timeline" aria-label="Timeline" style={{ "--cursor": `${fraction * 100}%` } as CSSProperties}>
      <div className="timeline-bar">
        <Transport />
        <span className="spacer" />
        <NoteText notes={notes} position={position} />
        {NoteEditor && <NoteEditor note={notes.find((note) => note.position === position)} />}
        <ActionButton action={SHOW_KEYS} icon={Keyboard} />
        <button
          type="button"
          className="pill timeline-live"
          data-tone={!isAtEnd ? "accent" : live ? "red" : "grey"}
          aria-pressed={isAtEnd}
          title={isAtEnd ? "Showing the latest frame" : withKeys("Return to the latest frame", TRAVEL.live)}
          onClick={TRAVEL.live.run}
        >
          <span className={isAtEnd ? "dot" : "dot dot-hollow"} />
          {READ_ONLY ? "End" : "Live"}
        </button>
      </div>
      <div className="timeline-axis">
        <span className="timeline-position mono clip" title="The frame, and the time since the first">
          {formatCount(position)} / {formatCount(lastPosition)} · {formatDuration(elapsed)}
        </span>
        <div className="timeline-track">
          <Scrubber
            recording={recording}
            position={position}
            lastPosition={lastPosition}
            length={length}
            fraction={fraction}
          />
          <NoteMarks notes={notes} length={length} />
        </div>
      </div>
      {!!data?.taskCount && (
        <Lanes
          recording={recording}
          taskCount={data.taskCount}
          liveTask={latestTask === taskCount - 1 ? null : latestTask}
        />
      )}
    </section>
  );
}
