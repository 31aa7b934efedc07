import { memo, useCallback, useEffect, useRef } from "react";
import { backend, type Lane, type RecordingId, type Window } from "../backend";
import { formatCount, formatDuration } from "../widgets/format";
import { STATE_TONES, stateWords } from "../widgets/StatePill";
import { VirtualList, type VirtualListHandle } from "../widgets/VirtualList";
import { select, showTask, useView } from "../workbench/view";
import "./Lanes.css";

const LANE_HEIGHT = 22;
const LANES_IN_SIGHT = 5;
const GAP_WORDS = "Gap: the stream was cut, and nothing was heard of the task";

/** A lane with the length of the axis that its spans were measured against. */
type ScaledLane = Lane & { length: number };

interface LanesProps {
  recording: RecordingId;
  /** Of the whole recording, so that the pane does not move under the pointer while scrubbing. */
  taskCount: number;
  /** The task that was last written to. Null stands for the newest. */
  liveTask: number | null;
}

export const Lanes = memo(function Lanes({ recording, taskCount, liveTask }: LanesProps) {
  const list = useRef<VirtualListHandle<ScaledLane>>(null);
  const at = useView((view) => view.at);
  const fetchPage = useCallback(
    async (window: Window) => {
      const { lanes, length } = await backend.timeline(recording, at, window);
      return { ...lanes, items: lanes.items.map((lane) => ({ ...lane, length })) };
    },
    [recording, at],
  );

  useEffect(() => {
    if (liveTask === null) list.current?.scrollToEnd();
    else list.current?.reveal(liveTask);
  }, [liveTask]);

  return (
    <div className="lanes" style={{ height: Math.min(taskCount, LANES_IN_SIGHT) * LANE_HEIGHT }}>
      <VirtualList
        ref={list}
        fetchPage={fetchPage}
        source={recording}
        follow
        rowHeight={LANE_HEIGHT}
        itemKey={({ task }) => task}
        renderItem={(lane) => <TaskLane lane={lane} />}
      />
      <div className="lanes-cursor-track">
        <div />
      </div>
    </div>
  );
});

const TaskLane = memo(function TaskLane({ lane }: { lane: ScaledLane }) {
  const selected = useView((view) => view.selection?.task === lane.task);
  const percent = (millis: number) => `${(100 * millis) / (lane.length || 1)}%`;
  return (
    <div className="lane" data-selected={selected} style={{ height: LANE_HEIGHT }}>
      <button
        type="button"
        className="lane-title clip"
        title={`${lane.title}\n${lane.id}`}
        onClick={() => showTask(lane.task, lane.spans[0]?.position ?? 1)}
      >
        {lane.title || lane.id}
      </button>
      <div className="lane-track">
        {lane.spans.map(({ state, position, start, end, duration }) => {
          const label = duration > 0 ? `${stateWords(state)} · ${formatDuration(duration)}` : stateWords(state);
          return (
            <button
              key={`${position} ${state}`}
              type="button"
              className="lane-span"
              data-tone={STATE_TONES[state]}
              aria-label={label}
              title={label}
              style={{ left: percent(start), width: percent(end - start) }}
              onClick={() => showTask(lane.task, position)}
            >
              <span>{label}</span>
            </button>
          );
        })}
        {lane.gaps.map(({ position, start, end }) => (
          <button
            key={position}
            type="button"
            className="lane-gap"
            aria-label={GAP_WORDS}
            title={GAP_WORDS}
            style={{ left: percent(start), width: percent(end - start) }}
            onClick={() => showTask(lane.task, position)}
          />
        ))}
        {lane.deliveries.map(({ position, at }) => (
          <button
            key={position}
            type="button"
            className="lane-delivery"
            aria-label="Push delivery"
            title={`Push delivery · frame ${formatCount(position)}`}
            style={{ left: percent(at) }}
            onClick={() => select({ task: lane.task, position })}
          />
        ))}
      </div>
    </div>
  );
});
