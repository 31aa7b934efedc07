import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import type { DraftOptions } from "../backend";
import { Button } from "../widgets/Button";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { commaSeparated, InputField, numberOrNull } from "../widgets/fields";
import { editDraft } from "./drafts";

const MAX_INT32 = 2 ** 31 - 1;

interface SendOptionsProps {
  address: string;
  options: DraftOptions;
}

/** The options stay from one message to the next, so the button shows how many are set. */
export function SendOptionsButton(props: SendOptionsProps) {
  const { acceptedOutputModes, historyLength, referenceTaskIds } = props.options;
  const set = [
    acceptedOutputModes.length > 0 && `Accepts ${acceptedOutputModes.join(", ")}`,
    historyLength !== null && `History length ${historyLength}`,
    referenceTaskIds.length > 0 && `Refers to ${referenceTaskIds.join(", ")}`,
  ].filter(Boolean);
  return (
    <Button
      variant="quiet"
      className="composer-options"
      icon={SlidersHorizontal}
      aria-label="Send options"
      title={["Send options", ...set].join("\n")}
      data-set={set.length > 0}
      onClick={() => showDialog(SendOptionsDialog, props)}
    >
      {set.length > 0 && set.length}
    </Button>
  );
}

function SendOptionsDialog({ address, options, onClose }: SendOptionsProps & Closable) {
  const [modes, setModes] = useState(options.acceptedOutputModes.join(", "));
  const [history, setHistory] = useState(String(options.historyLength ?? ""));
  const [references, setReferences] = useState(options.referenceTaskIds.join(", "));

  async function apply() {
    editDraft(address, () => ({
      wantsFocus: true,
      options: {
        acceptedOutputModes: commaSeparated(modes),
        historyLength: numberOrNull(history),
        referenceTaskIds: commaSeparated(references),
      },
    }));
    return true;
  }

  return (
    <FormDialog title="Send options" submitLabel="Apply" onSubmit={apply} onClose={onClose}>
      <p className="muted">These go with every message to this agent until you clear them.</p>
      <InputField
        label="Accepted output"
        placeholder="Anything"
        hint="Media types with commas between, such as text/plain, image/png."
        autoFocus
        value={modes}
        onChange={setModes}
      />
      <InputField
        label="History length"
        type="number"
        min={0}
        max={MAX_INT32}
        placeholder="The agent’s choice"
        hint="How many of the task’s latest messages the agent is to send back."
        value={history}
        onChange={setHistory}
      />
      <InputField
        label="Reference tasks"
        placeholder="None"
        hint="The ids of tasks that the message refers to, with commas between."
        value={references}
        onChange={setReferences}
      />
    </FormDialog>
  );
}
