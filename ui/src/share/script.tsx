// A script is the user's turns with one of a recording's agents: what is run again, or served.

import type { ComponentType } from "react";
import { type AgentSummary, backend, type RecordingId } from "../backend";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { Field } from "../widgets/fields";
import { agentChoice, Select } from "../widgets/Menu";
import { reportFailure } from "../widgets/Notices";

export interface ScriptProps {
  recording: RecordingId;
  agents: AgentSummary[];
  latestAddress: string | null;
}

export function showAboutScript(Shown: ComponentType<ScriptProps & Closable>, recording: RecordingId): void {
  backend
    .overview(recording, null)
    .then(
      ({ agents, latestAddress }) => showDialog<ScriptProps>(Shown, { recording, agents, latestAddress }),
      reportFailure,
    );
}

interface FromFieldProps {
  agents: AgentSummary[];
  from: string | null;
  onChoose: (address: string | null) => void;
}

/** Asks only if there is a choice. */
export function FromField({ agents, from, onChoose }: FromFieldProps) {
  if (agents.length < 2) return null;
  const choices = agents.map(agentChoice);
  return (
    <Field name="Turns with">
      <Select label="Turns with" choices={choices} value={from} onChoose={onChoose} />
    </Field>
  );
}
