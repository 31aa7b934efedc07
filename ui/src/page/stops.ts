// Time in a page. It knows the recording only at its stops, and any other position shows the stop before it.

import type { Millis, PageStop, Playhead, Stride } from "../backend";

/** How much of a silence is still played when silences are skipped. */
const KEPT_SILENCE_MILLIS = 300;

const positionOf = (stop: PageStop) => stop.overview.position;

/** Null is the end. A page has at least one stop, and the first stands for whatever came before it. */
export function stopAt(stops: PageStop[], at: number | null): PageStop {
  return (stops.findLast((stop) => at === null || positionOf(stop) <= at) ?? stops[0]) as PageStop;
}

export function positionAt(stops: PageStop[], axis: Millis): number {
  return positionOf((stops.findLast((stop) => stop.timeline.cursor <= axis) ?? stops[0]) as PageStop);
}

export function step(stops: PageStop[], at: number | null, stride: Stride, forward: boolean): number {
  const here = at ?? positionOf(stopAt(stops, null));
  const saysSomething = (stop: PageStop, nth: number) =>
    stop.changesState || stop.overview.latestWithBytes > (stops[nth - 1]?.overview.position ?? 0);
  const landings = stops.filter(stride === "state" ? (stop) => stop.changesState : saysSomething).map(positionOf);
  if (forward) return landings.find((position) => position > here) ?? positionOf(stopAt(stops, null));
  return landings.findLast((position) => position < here) ?? 0;
}

export function advance(stops: PageStop[], from: Millis, by: Millis, skipSilences: boolean): Playhead {
  const axis = from + by;
  const next = stops.find((stop) => stop.timeline.cursor > axis)?.timeline.cursor;
  return {
    axis: skipSilences && next !== undefined ? Math.max(axis, next - KEPT_SILENCE_MILLIS) : axis,
    position: positionAt(stops, axis),
    atEnd: next === undefined,
  };
}
