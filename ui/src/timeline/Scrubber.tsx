import { type KeyboardEvent, type PointerEvent, useState } from "react";
import { backend, type RecordingId } from "../backend";
import { coalesce } from "../backend/coalesce";
import { reportFailure } from "../widgets/Notices";
import { seek, travel } from "./playback";

const SCRUBBER_ID = "scrubber";

/** Single frames, which stepping by event passes over. The other keys are in the table of actions. */
const STEPS: Record<string, number> = { ArrowDown: -1, ArrowUp: 1, PageDown: -25, PageUp: 25 };

export function focusScrubber(): void {
  document.getElementById(SCRUBBER_ID)?.focus();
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

  function drag(event: PointerEvent) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const along = Math.max(0, Math.min(1, (event.clientX - left) / width));
    // Drawing the handle on a press would cost a frame, in which the press's answer could not be taken in.
    if (event.type === "pointermove") setHeld(along);
    enqueue(async () => {
      if (along === 1) return seek(null);
      await backend.positionAt(recording, Math.round(along * length)).then(seek, reportFailure);
    });
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    travel((_, position) => position + step);
  }

  return (
    <div
      id={SCRUBBER_ID}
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
        drag(event);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
      onLostPointerCapture={() => setHeld(null)}
    >
      <div className="scrubber-played" style={{ width: `${(held ?? fraction) * 100}%` }} />
    </div>
  );
}
