// What the window is looking at. Every pane reads this one state; the data itself stays in the backend.

import { create } from "zustand";
import type { Finding, ImportReport, Problem, RecordingId } from "../backend";

export const TABS = ["Card", "Conversation", "Tasks", "Flow", "Wire", "Findings"] as const;
export type Tab = (typeof TABS)[number];

export interface Selection {
  task: number | null;
  /** The frame. */
  position: number;
  /** The message, artifact or heading, when one of those was chosen. */
  unitKey?: string;
  /** The frame's finding whose field or header is to be brought into view. */
  finding?: Pick<Finding, "rule" | "message"> | "gravest";
}

/** What takes the place of the open recording's panes. */
export type Screen = { kind: "library" } | { kind: "compare"; left: RecordingId; right: RecordingId };

/** How a recording has just come about, which is said above it until that is dismissed. */
export type Origin = { recording: RecordingId } & (
  | { kind: "imported"; report: ImportReport }
  | { kind: "rerun"; original: RecordingId }
);

export interface View {
  /** False until it is known what to show first. */
  started: boolean;
  recording: RecordingId | null;
  screen: Screen | null;
  origin: Origin | null;
  /** The agent whose card is shown and to whom the composer writes. */
  address: string | null;
  /** What is being connected to. */
  connecting: string | null;
  /** Why the latest connection gave no agent that can be called. */
  connectProblem: Problem | null;
  /** Null is live. */
  at: number | null;
  selection: Selection | null;
  tab: Tab;
  /** Where the conversation is to scroll; it clears this once it has. */
  scrollRequest: { task: number } | "end" | null;
}

export const useView = create<View>(() => ({
  started: false,
  recording: null,
  screen: null,
  origin: null,
  address: null,
  connecting: null,
  connectProblem: null,
  at: null,
  selection: null,
  tab: "Card",
  scrollRequest: null,
}));

export function select(selection: Selection | null): void {
  useView.setState({ selection });
}

/** Shows a frame, and keeps the task that is shown. */
export function selectFrame(position: number): void {
  useView.setState(({ selection }) => ({ selection: { task: selection?.task ?? null, position } }));
}

/** Gives a frame all of the inspector, with no task above it. */
export function showFrameAlone(position: number, finding?: Selection["finding"]): void {
  select({ task: null, position, finding });
}

export function showTask(task: number, position: number): void {
  useView.setState({ selection: { task, position }, tab: "Conversation", scrollRequest: { task } });
}

/** The selection may not exist at the new position, so every pane goes back to showing the latest there. */
export function moveTo(at: number | null): void {
  useView.setState({ at, selection: null, scrollRequest: "end" });
}

export function followConversation(): void {
  useView.setState({ at: null, selection: null, tab: "Conversation", scrollRequest: "end" });
}
