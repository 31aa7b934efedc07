import type { Connection, TaskState } from "../backend";
import "./StatePill.css";

export const STATE_TONES: Record<TaskState, string> = {
  submitted: "grey",
  working: "blue",
  "input-required": "amber",
  "auth-required": "amber",
  completed: "green",
  failed: "red",
  rejected: "red",
  canceled: "grey",
  unknown: "grey",
};

export function stateWords(state: TaskState): string {
  return state.replace("-", " ");
}

export function StatePill({ state }: { state: TaskState }) {
  return (
    <span className="pill" data-tone={STATE_TONES[state]} data-state={state}>
      {stateWords(state)}
    </span>
  );
}

export const CONNECTIONS: Record<Connection, { words: string; tone: string; open: boolean }> = {
  calling: { words: "calling", tone: "blue", open: true },
  streaming: { words: "streaming", tone: "blue", open: true },
  polling: { words: "polling", tone: "blue", open: true },
  awaitingPush: { words: "awaiting push", tone: "blue", open: true },
  finished: { words: "finished", tone: "grey", open: false },
  waitingForYou: { words: "waiting for you", tone: "amber", open: false },
  detached: { words: "not listening", tone: "grey", open: false },
  cut: { words: "cut while working", tone: "red", open: false },
  stoppedByYou: { words: "stopped by you", tone: "grey", open: false },
  failed: { words: "call failed", tone: "red", open: false },
};

/** A dot and a word, so that the line's state is not mistaken for the task's pill. */
export function ConnectionMark({ connection }: { connection: Connection }) {
  const { words, tone, open } = CONNECTIONS[connection];
  return (
    <span className="connection-mark" data-tone={tone} data-connection={connection} title={`Connection: ${words}`}>
      <span className={open ? "dot" : "dot dot-hollow"} />
      {words}
    </span>
  );
}
