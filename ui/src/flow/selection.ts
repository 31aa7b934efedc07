// The window selects a task and a frame. The flow shows that as the call which they belong to.

import { useCallback } from "react";
import { backend, type FlowCall, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { rowsOf } from "../widgets/paging";
import { type Selection, select } from "../workbench/view";

export interface CallFrame {
  call: number;
  task: number | null;
  position: number;
}

/** A reply outside any task has nothing else by which its call could be found. */
const chosenCalls = new WeakMap<Selection, number>();

export function selectCall({ call, task, position }: CallFrame): void {
  const selection = { task, position };
  chosenCalls.set(selection, call);
  select(selection);
}

export function useSelectedCall(recording: RecordingId, at: number | null, selection: Selection | null) {
  const ask = useCallback(async () => selection && findCall(recording, at, selection), [recording, at, selection]);
  const { data } = useAnswer(ask, selection && recording);
  return selection && (data ?? null);
}

/** Of a task's several calls, it is the last that had begun by the selected frame. */
async function findCall(recording: RecordingId, at: number | null, selection: Selection): Promise<FlowCall | null> {
  const chosen = chosenCalls.get(selection);
  let found: FlowCall | null = null;
  for await (const [row] of rowsOf(async (window) => (await backend.flowWaterfall(recording, at, window)).rows)) {
    const { call, task, position } = row.status;
    if (chosen === undefined ? position === selection.position : call === chosen) return row;
    if (task === null || task !== selection.task) continue;
    if (!found || (position <= selection.position && position > found.status.position)) found = row;
  }
  return found;
}
