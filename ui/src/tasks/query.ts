// Which of each agent's tasks are asked for. It outlives the tab, so that opening a task does not lose the page.

import { create } from "zustand";
import type { ListFilter } from "../backend";

export interface TaskQuery {
  filter: Omit<ListFilter, "pageToken">;
  /** The tokens that led from the first page to this one. */
  pageTokens: string[];
}

const ALL_TASKS: TaskQuery = {
  // The history is left as the agent gives it, since a task's title is its first message.
  filter: {
    contextId: null,
    state: null,
    changedAfter: null,
    pageSize: 25,
    historyLength: null,
    includeArtifacts: false,
  },
  pageTokens: [],
};

const useQueries = create<Record<string, TaskQuery>>(() => ({}));

export function useTaskQuery(address: string): TaskQuery {
  return useQueries((queries) => queries[address] ?? ALL_TASKS);
}

export function setTaskQuery(address: string, query: TaskQuery): void {
  useQueries.setState({ [address]: query });
}
