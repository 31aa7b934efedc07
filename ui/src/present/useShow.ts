// Which step is on show, and autoplay.

import { useCallback, useEffect, useState } from "react";
import { backend, type RecordingId, type Step } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { clamp } from "../widgets/listGeometry";
import { reportFailure } from "../widgets/Notices";
import { findIndex } from "../widgets/paging";

const DWELL_MILLIS = { least: 2200, perCharacter: 22, perFile: 1500, most: 8000 };

export type Show = ReturnType<typeof useShow>;

export function useShow(recording: RecordingId, autoplay: boolean) {
  // A new object asks again, which is how an edit comes to be seen.
  const [place, setPlace] = useState({ index: 0, withHidden: false });
  const [isArmed, arm] = useState(autoplay);
  const [readKey, setReadKey] = useState<string | null>(null);

  // One answer, so that a caption is never seen beside another step's graph.
  const ask = useCallback(async () => {
    const from = (first: number | null) => backend.presentation(recording, place.withHidden, { first, count: 1 });
    const [wanted, { live }] = await Promise.all([from(place.index), backend.overview(recording, null)]);
    const { items, first, total } = wanted.items.length > 0 ? wanted : await from(null);
    const step = items[0];
    const graph = step && (await backend.flowGraph(recording, step.message.position));
    return { slide: step && graph && { step, graph }, index: first, total, live };
  }, [recording, place]);
  const { data, problem } = useAnswer(ask, recording);
  const { slide, index = 0, total = 0, live = false } = data ?? {};

  const key = slide?.step.message.key;
  const dwell = slide ? dwellOn(slide.step) : 0;
  const isRead = readKey === key;
  const hasNext = index + 1 < total;

  useEffect(() => {
    if (!isArmed || key === undefined) return;
    const timer = setTimeout(() => setReadKey(key), dwell);
    return () => clearTimeout(timer);
  }, [isArmed, key, dwell]);

  // Autoplay stays armed at the end, and goes on if the recording does.
  useEffect(() => {
    if (isArmed && isRead && hasNext) setPlace((place) => ({ ...place, index: index + 1 }));
  }, [isArmed, isRead, hasNext, index]);

  const isAtEnd = isRead && !hasNext;
  const isPlaying = isArmed && !(isAtEnd && !live);

  /** Counts from the step last asked for, so that no press of a held key is lost. */
  function move(to: (index: number) => number) {
    arm(false);
    const within = (index: number) => clamp(index, 0, total - 1);
    setPlace((place) => ({ ...place, index: within(to(within(place.index))) }));
  }

  function togglePlaying() {
    if (!isPlaying && !hasNext && !live) move(() => 0);
    setReadKey(null);
    arm(!isPlaying);
  }

  /** Stays on the same step, or on the next one if it is no longer among them. */
  async function includeHidden(withHidden: boolean) {
    arm(false);
    const find = (isWanted: (step: Step) => boolean) =>
      findIndex((window) => backend.presentation(recording, withHidden, window), isWanted);
    const position = slide?.step.message.position ?? 0;
    const found =
      (await find(({ message }) => message.key === key)) ?? (await find(({ message }) => message.position >= position));
    setPlace({ index: found ?? total, withHidden });
  }

  return {
    isLoaded: data !== undefined,
    problem,
    slide,
    index,
    total,
    live,
    isPlaying,
    isWaiting: isPlaying && isAtEnd,
    withHidden: place.withHidden,
    move,
    togglePlaying,
    includeHidden: (withHidden: boolean) => void includeHidden(withHidden).catch(reportFailure),
    refresh: () => setPlace((place) => ({ ...place })),
  };
}

/** Long enough to read what is on screen. */
function dwellOn({ caption, edit, exhibit }: Step): number {
  const { least, perCharacter, perFile, most } = DWELL_MILLIS;
  const blocks = exhibit?.blocks ?? [];
  const texts = [
    ...caption.map(({ text }) => text),
    edit.note ?? "",
    ...(exhibit?.facts.flat() ?? []),
    ...blocks.map((block) => (block.kind === "text" ? block.text : "")),
  ];
  const hasFiles = blocks.some(({ kind }) => kind === "tiles");
  return Math.min(most, least + perCharacter * texts.join("").length + (hasFiles ? perFile : 0));
}
