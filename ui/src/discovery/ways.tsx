// The ways to an agent other than typing its address.

import { ClipboardPaste, FileJson, Library, Plug } from "lucide-react";
import { useState } from "react";
import type { Binding, Version } from "../backend";
import { BINDINGS, changeOptions, VERSIONS } from "../connection/options";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Field, InputField, TextArea } from "../widgets/fields";
import { type Action, Select } from "../widgets/Menu";
import { choosePath } from "../widgets/system";
import { connect } from "../workbench/navigation";
import { RegistryDialog } from "./RegistryDialog";

export const WAYS_TO_AN_AGENT: Action[] = [
  { label: "Paste a card", icon: ClipboardPaste, run: () => showDialog(PasteDialog, {}) },
  { label: "Open a card file", icon: FileJson, run: () => choosePath("file", connect) },
  { label: "Endpoint with no card", icon: Plug, run: () => showDialog(EndpointDialog, {}) },
  { label: "Browse a registry", icon: Library, run: () => showDialog(RegistryDialog, {}) },
];

function PasteDialog({ onClose }: Closable) {
  const [json, setJson] = useState("");
  return (
    <FormDialog
      title="Paste a card"
      submitLabel="Connect"
      canSubmit={json.trim() !== ""}
      onSubmit={() => connect(json)}
      onClose={onClose}
    >
      <TextArea
        label="Card JSON"
        placeholder='{ "name": "My agent", "supportedInterfaces": [ … ] }'
        rows={14}
        autoFocus
        value={json}
        onChange={setJson}
      />
      <p className="field-hint">Nothing is sent to the endpoint that the card names until you call the agent.</p>
    </FormDialog>
  );
}

function EndpointDialog({ onClose }: Closable) {
  const [endpoint, setEndpoint] = useState("");
  const [binding, setBinding] = useState<Binding>("jsonrpc");
  const [version, setVersion] = useState<Version | null>(null);
  return (
    <FormDialog
      title="Endpoint with no card"
      submitLabel="Connect"
      canSubmit={endpoint.trim() !== ""}
      onSubmit={() => changeOptions(endpoint, { withoutCard: true, endpoint: null, bindings: [binding], version })}
      onClose={onClose}
    >
      <InputField label="Endpoint" placeholder="localhost:9999/a2a" autoFocus value={endpoint} onChange={setEndpoint} />
      <Field name="Binding">
        <Select label="Binding" choices={BINDINGS} value={binding} onChoose={setBinding} />
      </Field>
      <Field name="Version" hint="If it is not known, 1.0 is tried first, and older ones after “method not found”.">
        <Select
          label="Version"
          choices={[{ value: null, label: "Not known" }, ...VERSIONS]}
          value={version}
          onChoose={setVersion}
        />
      </Field>
    </FormDialog>
  );
}
