import { useEffect, useState } from "react";
import { backend, type Problem, type RecordingId } from ".";
import { coalesce } from "./coalesce";
import { asProblem } from "./problem";
import { painted, withItsRound } from "./rounds";

/** Whose changes make an answer stale. Null for an answer that never changes. */
export type Source = RecordingId | typeof LIBRARY | null;

/** The lists of agents and of recordings. */
export const LIBRARY = Symbol("library");

export interface Answer<T> {
  /** The latest answer, which stays while the next one loads. */
  data?: T;
  problem?: Problem;
}

/**
 * Asks the backend, and again whenever `ask` (which must be memoised) or the source changes.
 * Where an answer about something else must not linger, give the component a `key`.
 */
export function useAnswer<T>(ask: () => Promise<T>, source: Source = null): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  const [enqueue] = useState(coalesce);

  useEffect(() => {
    const refresh = () =>
      enqueue(async () => {
        await withItsRound(ask()).then(
          (data) => setAnswer({ data }),
          (thrown) => setAnswer({ problem: asProblem(thrown) }),
        );
        // A second answer before the first is painted would be laid out for nothing, and delay that paint.
        await painted();
      });
    refresh();
    if (source === null) return;
    return backend.onChange((change) => {
      if (source === (change.kind === "library" ? LIBRARY : change.recording)) refresh();
    });
  }, [ask, source, enqueue]);

  return answer;
}
