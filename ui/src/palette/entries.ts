// What the palette lists: the table of actions, then the saved agents and the recordings.

import { useCallback } from "react";
import { backend, type Problem } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { formatWhen } from "../widgets/format";
import { type NamedAction, useActionGroups } from "../workbench/actions";
import { openRecording, switchToAgent } from "../workbench/navigation";
import { bestFirst } from "./matching";

const MOST_RECORDINGS = 8;
const MOST_AGENTS = 20;

export interface Entry extends NamedAction {
  key: string;
  /** What kind of thing it is, which is searched too. */
  group: string;
  detail?: string;
}

export function useEntries(query: string): { entries: Entry[]; isSearching: boolean; problem?: Problem } {
  const actions = useActionGroups().flatMap(({ title, actions }) =>
    actions.map((action): Entry => ({ ...action, key: `${title} ${action.name}`, group: title })),
  );

  const { data: saved = [] } = useAnswer(backend.agents, LIBRARY);
  const agents = saved.map(
    (agent): Entry => ({
      key: `agent ${agent.address}`,
      group: "Saved agent",
      name: agent.name,
      detail: agent.demo ? undefined : agent.address,
      synonyms: agent.address,
      run: () => switchToAgent(agent),
    }),
  );

  const search = useCallback(
    async () => ({ query, page: await backend.recordings(query.trim(), { first: 0, count: MOST_RECORDINGS }) }),
    [query],
  );
  const { data: found, problem } = useAnswer(search);
  const isSearching = !problem && found?.query !== query;
  const recordings = (found?.page.items ?? []).map(({ id, title, modified, hit: anyHit }): Entry => {
    // One that is asked for by its title opens whole, and not where its first message repeats the title.
    const hit = title.toLowerCase().includes(query.trim().toLowerCase()) ? null : anyHit;
    return {
      key: `recording ${id}`,
      group: "Saved recording",
      name: title,
      detail: hit ? `${hit.before}${hit.found}${hit.after}` : formatWhen(modified),
      run: () => openRecording(id, hit?.position),
    };
  });

  return {
    entries: [
      ...bestFirst([...actions, ...bestFirst(agents, query).slice(0, MOST_AGENTS)], query),
      // The last search's results stay only while their names fit, so that Enter never opens one that does not.
      ...(isSearching ? bestFirst(recordings, query) : recordings),
    ],
    isSearching,
    problem,
  };
}
