import { Stethoscope } from "lucide-react";
import { useState } from "react";
import { backend } from "../backend";
import { CHECK_NOTICE, CHECK_TEXT } from "../backend/bindings";
import { Button } from "../widgets/Button";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Field, InputField, textOrNull } from "../widgets/fields";
import { ProblemView } from "../widgets/ProblemView";
import { showCheck } from "../workbench/navigation";

export function showCheckDialog(address: string): void {
  showDialog(CheckDialog, { address });
}

export function CheckButton({ address }: { address: string }) {
  return (
    <Button
      icon={Stethoscope}
      title="Try each interface against the specification"
      onClick={() => showCheckDialog(address)}
    >
      Check this agent
    </Button>
  );
}

function CheckDialog({ address, onClose }: { address: string } & Closable) {
  const [text, setText] = useState("");

  async function start() {
    const connected = await backend.checkAgent(address, textOrNull(text));
    if (connected.problem) throw connected.problem;
    return showCheck(connected);
  }

  return (
    <FormDialog title="Check this agent" submitLabel="Start the check" onSubmit={start} onClose={onClose}>
      <p className="muted">
        On each interface of the card: does what it declares work, are wrong calls refused with the right errors, and do
        the bindings agree? The calls go into a new recording.
      </p>
      <ProblemView tone="amber" problem={{ title: "This creates tasks", cause: CHECK_NOTICE, remedy: "" }} />
      <Field name="Agent">
        <code className="check-address">{address}</code>
      </Field>
      <InputField
        label="Text to send"
        placeholder="Optional"
        hint={`More can be checked with a text that starts a real task. Left empty, it is “${CHECK_TEXT}”`}
        autoFocus
        value={text}
        onChange={setText}
      />
    </FormDialog>
  );
}
