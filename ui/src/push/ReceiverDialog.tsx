import { useState } from "react";
import { backend, type ReceiverView } from "../backend";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Field, InputField, numberOrNull, PortField, textOrNull } from "../widgets/fields";
import { reportFailure } from "../widgets/Notices";

export function showReceiver(): void {
  backend.receiver().then((receiver) => showDialog(ReceiverDialog, receiver), reportFailure);
}

function ReceiverDialog({ settings, listening, onClose }: ReceiverView & Closable) {
  const [host, setHost] = useState(settings.host ?? "");
  const [port, setPort] = useState(String(settings.port ?? ""));
  const [publicUrl, setPublicUrl] = useState(settings.publicUrl ?? "");

  async function save() {
    await backend.setReceiver({ host: textOrNull(host), port: numberOrNull(port), publicUrl: textOrNull(publicUrl) });
    return true;
  }

  return (
    <FormDialog title="Push receiver" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <Field
        name="Status"
        hint={
          listening
            ? "Saving stops it, and tasks that were given its address are no longer heard from."
            : "It starts when a push delivery first needs it."
        }
      >
        <p className="form-row field-name" role="status">
          <span className={listening ? "dot" : "dot dot-hollow"} data-tone={listening ? "green" : "grey"} />
          {listening ? `Listening on ${listening}` : "Not listening"}
        </p>
      </Field>
      <InputField label="Listen address" placeholder="127.0.0.1" autoFocus value={host} onChange={setHost} />
      <PortField label="Port" value={port} onChange={setPort} />
      <InputField
        label="Public URL"
        placeholder="The receiver’s own"
        hint="For an agent on another machine: a URL that forwards to this port, such as a tunnel’s."
        value={publicUrl}
        onChange={setPublicUrl}
      />
    </FormDialog>
  );
}
