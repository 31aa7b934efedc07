import { type KeyboardEvent, type PointerEvent, useState } from "react";
import { backend, type RecordingId } from "../backend";
import { coalesce } from "../backend/coalesce";
import { reportFailure } from "../widgets/Notices";
import { moveTo, useView } from "../workbench/view";

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -25,
  PageUp: 25,
  Home: -Infinity,
  End: Infinity,
};

/** Counts from the position asked for, not the one drawn, so that no press of a held key is lost. The end is live. */
export function stepBy(frames: number, lastPosition: number): void {
  const position = Math.max(1, (useView.getState().at ?? lastPosition) + frames);
  moveTo(position >= lastPosition ? null : position);
}

interface ScrubberProps {
  recording: RecordingId;
  position: number;
  lastPosition: number;
  /** Of the axis, in its milliseconds. */
  length: number;
  fraction: number;
}

export function Scrubber({ recording, position, lastPosition, length, fraction }: ScrubberProps) {
  const [enqueue] = useState(coalesce);
  /** While dragging, the thumb stays under the pointer however far apart the frames are. */
  const [held, setHeld] = useState<number | null>(null);

  function seek(event: PointerEvent) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const along = Math.max(0, Math.min(1, (event.clientX - left) / width));
    setHeld(along);
    enqueue(async () => {
      if (along === 1) return moveTo(null);
      await backend.positionAt(recording, Math.round(along * length)).then(moveTo, reportFailure);
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    stepBy(step, lastPosition);
  }

  return (
    <div
      className="scrubber"
      role="slider"
      aria-label="Position"
      aria-valuemin={Math.min(1, position)}
      aria-valuemax={lastPosition}
      aria-valuenow={position}
      aria-valuetext={`Frame ${position} of ${lastPosition}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        seek(event);
      }}
      onPointerMove={(event) => held !== null && seek(event)}
      onLostPointerCapture={() => setHeld(null)}
    >
      <div className="scrubber-played" style={{ width: `${(held ?? fraction) * 100}%` }} />
    </div>
  );
}
