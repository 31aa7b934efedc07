import { useCallback } from "react";
import { type AgentView, backend, type RecordingId } from "../backend";
import { type Answer, LIBRARY, useAnswer } from "../backend/useAnswer";

/** A card can be large and changes only on connecting, so this follows the library and not every frame. */
export function useAgent(recording: RecordingId, at: number | null, address: string): Answer<AgentView> {
  return useAnswer(
    useCallback(() => backend.agent(recording, at, address), [recording, at, address]),
    LIBRARY,
  );
}
