import { useState } from "react";
import { backend } from "../backend";
import type { Closable } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Field, numberOrNull, PortField } from "../widgets/fields";
import { Select } from "../widgets/Menu";
import { reportSuccess } from "../widgets/Notices";
import { FromField, type ScriptProps } from "./script";

const PACES = [
  { value: false, label: "At the recorded pace" },
  { value: true, label: "At once" },
];

export function ServeDialog({ recording, agents, latestAddress, onClose }: ScriptProps & Closable) {
  const [from, setFrom] = useState(latestAddress);
  const [instant, setInstant] = useState(false);
  const [port, setPort] = useState("");

  async function serve() {
    const { address } = await backend.serve(recording, agents.length > 1 ? from : null, numberOrNull(port), instant);
    reportSuccess(`Serving at ${address}`);
    return true;
  }

  return (
    <FormDialog title="Serve as stand-in" submitLabel="Serve" onSubmit={serve} onClose={onClose}>
      <p className="muted">
        Any A2A client on this machine can call the stand-in. It gives the recorded answer to each recorded message, and
        an error to any other.
      </p>
      <FromField agents={agents} from={from} onChoose={setFrom} />
      <Field name="Answer">
        <Select label="Answer" choices={PACES} value={instant} onChoose={setInstant} />
      </Field>
      <PortField label="Port" autoFocus value={port} onChange={setPort} />
    </FormDialog>
  );
}
