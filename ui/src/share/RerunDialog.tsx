import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { backend } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { Button } from "../widgets/Button";
import type { Closable } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Field, Input } from "../widgets/fields";
import { agentChoice, Menu } from "../widgets/Menu";
import { showRerun } from "../workbench/navigation";
import { FromField, type ScriptProps } from "./script";

export function RerunDialog({ recording, agents, latestAddress, onClose }: ScriptProps & Closable) {
  const { data: saved = [] } = useAnswer(backend.agents, LIBRARY);
  const [from, setFrom] = useState(latestAddress);
  /** Null while the turns go to the agent that they went to. */
  const [other, setOther] = useState<string | null>(null);
  const to = other ?? from ?? "";

  async function run() {
    const connected = await backend.rerun(recording, agents.length > 1 ? from : null, to);
    if (connected.problem) throw connected.problem;
    return showRerun(recording, connected);
  }

  return (
    <FormDialog title="Run again" submitLabel="Run" canSubmit={to.trim() !== ""} onSubmit={run} onClose={onClose}>
      <p className="muted">
        Your messages are sent again, in order, and the agent acts on them. Its answers go into a new recording, which
        you can compare with this one.
      </p>
      <FromField agents={agents} from={from} onChoose={setFrom} />
      <Field name="Send to">
        <div className="form-row">
          <Input label="Send to" placeholder="Agent address" autoFocus value={to} onChange={setOther} />
          <Menu align="end" choices={saved.map(agentChoice)} value={to} onChoose={setOther}>
            <Button aria-label="Saved agents" disabled={saved.length === 0}>
              Saved agents
              <ChevronDown aria-hidden />
            </Button>
          </Menu>
        </div>
      </Field>
    </FormDialog>
  );
}
