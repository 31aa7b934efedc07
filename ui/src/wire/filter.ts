import type { RecordingId, WireFilter } from "../backend";
import { useRemembered } from "../widgets/useRemembered";

export const NO_FILTER: WireFilter = { text: "", onlyFaults: false, agent: null };

export function isFiltering({ text, onlyFaults, agent }: WireFilter): boolean {
  return text.trim() !== "" || onlyFaults || agent !== null;
}

/** It is kept while another tab is shown. */
export function useWireFilter(recording: RecordingId) {
  return useRemembered(`wire filter ${recording}`, NO_FILTER);
}
