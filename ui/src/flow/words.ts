import type { CallStatus, FlowMessage, FlowNode, LinkView } from "../backend";
import { formatDuration } from "../widgets/format";
import { STATE_TONES, stateWords } from "../widgets/StatePill";

export function statusWords({ state, duration }: CallStatus): string {
  return `${stateWords(state)} · ${formatDuration(duration)}`;
}

export function evidenceWords({ evidence, isGuess }: LinkView): string {
  return isGuess ? `inferred · ${evidence}` : evidence;
}

export function briefEvidence({ evidence, isGuess }: LinkView): string {
  return isGuess ? "inferred" : evidence;
}

/** The caller of a revised link may be missing from an answer that came a moment earlier. */
export function nameOf(nodes: FlowNode[], index: number): string {
  return nodes[index]?.name ?? "…";
}

/** An outcome's colour always comes with its state's word. */
export function messageWords({ label, state }: FlowMessage): string {
  if (state === null) return label;
  return label === state ? stateWords(state) : `${stateWords(state)}: ${label}`;
}

export function messageTone({ kind, state }: FlowMessage): string {
  if (state !== null) return STATE_TONES[state];
  return kind === "artifact" ? "accent" : "grey";
}
