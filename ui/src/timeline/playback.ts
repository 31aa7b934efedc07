// Moves the view's position: by playing, or a step at a time.

import { create } from "zustand";
import { backend, type Millis, type RecordingId, type Stride } from "../backend";
import { reportFailure } from "../widgets/Notices";
import { moveTo, useView } from "../workbench/view";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** A hidden window draws nothing, and should not leap ahead when it is shown again. */
const LONGEST_TICK_MILLIS = 1000;

interface Playback {
  playing: boolean;
  speed: number;
  skipSilences: boolean;
  /** Where playback is on the timeline's axis, which may be between two frames. Null once the user has moved. */
  axis: Millis | null;
}

export const usePlayback = create<Playback>(() => ({ playing: false, speed: 1, skipSilences: false, axis: null }));

let latestPlay = 0;
/** Tells playback's own moves from anyone else's, which stop it. */
let playedTo: number | undefined;
let moves = Promise.resolve();

useView.subscribe((view, before) => {
  if (view.recording !== before.recording || (view.at !== before.at && view.at !== playedTo)) stop();
});

export function pause(): void {
  latestPlay++;
  usePlayback.setState({ playing: false });
}

function stop(): void {
  pause();
  playedTo = undefined;
  usePlayback.setState({ axis: null });
}

/** From the end, it starts over. Reaching the end is going live. */
export function play(): void {
  const { recording } = useView.getState();
  if (recording === null) return;
  const thisPlay = ++latestPlay;
  usePlayback.setState({ playing: true });
  playOn(recording, () => thisPlay === latestPlay).catch((thrown) => {
    pause();
    reportFailure(thrown);
  });
}

async function playOn(recording: RecordingId, isWanted: () => boolean): Promise<void> {
  const start = useView.getState().at ?? 1;
  let axis = usePlayback.getState().axis ?? (await backend.timeline(recording, start, { first: 0, count: 0 })).cursor;
  let elapsed = 0;
  while (isWanted()) {
    const tickStart = performance.now();
    const { speed, skipSilences } = usePlayback.getState();
    const playhead = await backend.advance(recording, axis, elapsed * speed, skipSilences);
    if (!isWanted()) return;
    if (playhead.atEnd) return seek(null);
    axis = playhead.axis;
    playedTo = playhead.position;
    usePlayback.setState({ axis });
    if (playedTo !== useView.getState().at) moveTo(playedTo);
    await new Promise(requestAnimationFrame);
    elapsed = Math.min(performance.now() - tickStart, LONGEST_TICK_MILLIS);
  }
}

export function togglePlaying(): void {
  if (usePlayback.getState().playing) pause();
  else play();
}

export function changeSpeed(notches: number): void {
  usePlayback.setState(({ speed }) => ({ speed: SPEEDS[SPEEDS.indexOf(speed) + notches] ?? speed }));
}

/** Null is live. */
export function seek(position: number | null): void {
  stop();
  moveTo(position);
}

/** Each waits for the moves before it and starts where they ended, so that no press of a held key is lost. */
export function inTurn(move: (recording: RecordingId, at: number | null) => Promise<unknown> | undefined): void {
  const { recording } = useView.getState();
  pause();
  moves = moves
    .then(async () => {
      const view = useView.getState();
      if (recording !== null && recording === view.recording) await move(recording, view.at);
    })
    .catch(reportFailure);
}

/** `find` is given the present position. The last frame, or anything beyond it, is live. */
export function travel(find: (recording: RecordingId, position: number) => Promise<number> | number): void {
  inTurn(async (recording, at) => {
    const { position, lastPosition } = await backend.overview(recording, at);
    const found = Math.max(1, await find(recording, position));
    if (recording === useView.getState().recording) seek(found >= lastPosition ? null : found);
  });
}

export function step(stride: Stride, forward: boolean): void {
  travel((recording, position) => backend.step(recording, position, stride, forward));
}

export function stepToNote(forward: boolean): void {
  travel(async (recording, position) => {
    const marked = (await backend.notes(recording)).map((note) => note.position);
    return (forward ? marked.find((each) => each > position) : marked.findLast((each) => each < position)) ?? position;
  });
}
