// The questions about the open recording that several panes ask.

import { useCallback } from "react";
import { type AgentView, backend, type RecordingId } from "../backend";
import { type Answer, LIBRARY, useAnswer } from "../backend/useAnswer";
import { useView } from "./view";

/** A card can be large and changes only on connecting, so this follows the library and not every frame. */
export function useAgent(recording: RecordingId, at: number | null, address: string): Answer<AgentView> {
  return useAnswer(
    useCallback(() => backend.agent(recording, at, address), [recording, at, address]),
    LIBRARY,
  );
}

/** At the timeline's position. */
export function useOverview(recording: RecordingId) {
  const at = useView((view) => view.at);
  return useAnswer(
    useCallback(() => backend.overview(recording, at), [recording, at]),
    recording,
  );
}
