import { FileBadge, KeyRound } from "lucide-react";
import { useState } from "react";
import { type AgentOptions, type AgentView, backend } from "../backend";
import { showSignIn } from "../signin/SignInDialog";
import { Button } from "../widgets/Button";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Checkbox, commaSeparated, Field, Input, InputField, textOrNull } from "../widgets/fields";
import { Select } from "../widgets/Menu";
import { reportFailure } from "../widgets/Notices";
import { showCertificates } from "./CertificatesDialog";
import { BINDINGS, changeOptions, VERSIONS, withExtension } from "./options";

export function showSettings(address: string, agent: AgentView): void {
  backend.options(address).then((saved) => showDialog(SettingsDialog, { address, agent, saved }), reportFailure);
}

interface SettingsProps {
  address: string;
  agent: AgentView;
  saved: AgentOptions;
}

function SettingsDialog({ address, agent, saved, onClose }: SettingsProps & Closable) {
  const [options, setOptions] = useState(saved);
  const [typedExtensions, setTypedExtensions] = useState("");
  const edit = (change: Partial<AgentOptions>) => setOptions({ ...options, ...change });

  const declared = agent.card?.card.extensions ?? [];
  const extensionUris = new Set([...declared.map(({ uri }) => uri), ...saved.extensions]);
  const unchosen = { value: null, label: options.withoutCard ? "The default" : "As the card prefers" };

  // The other two forms take this one's place, and what was typed here would go with it.
  const isEdited = typedExtensions !== "" || JSON.stringify(options) !== JSON.stringify(saved);

  const submit = () =>
    changeOptions(address, {
      ...options,
      endpoint: textOrNull(options.endpoint ?? ""),
      tenant: textOrNull(options.tenant ?? ""),
      extensions: [...new Set([...options.extensions, ...commaSeparated(typedExtensions)])],
    });

  return (
    <FormDialog title="Connection settings" submitLabel="Connect" onSubmit={submit} onClose={onClose}>
      <p className="muted">
        For <code>{address}</code>
      </p>
      <Field name="Security">
        <div className="form-row">
          <Button icon={KeyRound} disabled={isEdited} onClick={() => showSignIn(address)}>
            Sign in…
          </Button>
          <Button icon={FileBadge} disabled={isEdited} onClick={() => showCertificates(address)}>
            Certificates…
          </Button>
          {isEdited && <span className="field-hint">Connect or cancel first.</span>}
        </div>
      </Field>
      <Field name="Version">
        <Select
          label="Version"
          choices={[unchosen, ...VERSIONS]}
          value={options.version}
          onChoose={(version) => edit({ version })}
        />
      </Field>
      <Field name="Binding">
        <Select
          label="Binding"
          choices={[unchosen, ...BINDINGS]}
          value={options.bindings[0] ?? null}
          onChoose={(binding) => edit({ bindings: binding ? [binding] : [] })}
        />
      </Field>
      <Field name="Endpoint">
        <Input
          label="Endpoint"
          placeholder="A URL to call in place of the card’s"
          autoFocus
          value={options.endpoint ?? ""}
          onChange={(endpoint) => edit({ endpoint })}
        />
        <Checkbox
          label="No card"
          hint="The address is itself the endpoint, and no card is read."
          checked={options.withoutCard}
          onChange={(withoutCard) => edit({ withoutCard })}
        />
      </Field>
      <InputField
        label="Tenant"
        placeholder="The card’s, if it names one"
        value={options.tenant ?? ""}
        onChange={(tenant) => edit({ tenant })}
      />
      <Field name="Extensions">
        {[...extensionUris].map((uri) => (
          <Checkbox
            key={uri}
            label={uri}
            hint={declared.some((each) => each.uri === uri && each.required) ? "The card requires it." : null}
            checked={options.extensions.includes(uri)}
            onChange={(active) => edit({ extensions: withExtension(options.extensions, uri, active) })}
          />
        ))}
        <Input
          label="Other extensions"
          placeholder="URIs to activate, with commas between"
          value={typedExtensions}
          onChange={setTypedExtensions}
        />
      </Field>
      <Field name="Files">
        <Checkbox
          label="Encode files twice"
          hint="As version 0.3 of the Python SDK expects over HTTP+JSON and gRPC."
          checked={options.doubleBase64}
          onChange={(doubleBase64) => edit({ doubleBase64 })}
        />
      </Field>
    </FormDialog>
  );
}
