import { useState } from "react";
import { type AgentOptions, backend, type TlsOptions } from "../backend";
import { Caution } from "../widgets/Caution";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Checkbox, Field, PathField } from "../widgets/fields";
import { reportFailure } from "../widgets/Notices";
import { changeOptions } from "./options";

export const INSECURE_WARNING =
  "The agent’s certificate is not verified. Anyone on the way can pose as the agent, and read your messages and credentials.";

export function tlsOf({ tls }: AgentOptions): TlsOptions {
  return tls ?? { caFile: null, certificateFile: null, keyFile: null, insecure: false };
}

export function showCertificates(address: string): void {
  backend
    .options(address)
    .then((options) => showDialog(CertificatesDialog, { address, saved: tlsOf(options) }), reportFailure);
}

interface TlsProps {
  tls: TlsOptions;
  onChange: (tls: TlsOptions) => void;
}

function bindFile({ tls, onChange }: TlsProps, name: Exclude<keyof TlsOptions, "insecure">) {
  return {
    value: tls[name] ?? "",
    onChange: (path: string) => onChange({ ...tls, [name]: path.trim() ? path : null }),
  };
}

export function ClientCertificateFields(props: TlsProps) {
  return (
    <>
      <PathField label="Client certificate" placeholder="For mutual TLS" {...bindFile(props, "certificateFile")} />
      <PathField label="Client key" placeholder="If not in the certificate’s file" {...bindFile(props, "keyFile")} />
    </>
  );
}

function CertificatesDialog({ address, saved, onClose }: { address: string; saved: TlsOptions } & Closable) {
  const [tls, onChange] = useState(saved);
  const submit = () => changeOptions(address, { tls });
  return (
    <FormDialog title="Certificates" submitLabel="Connect" onSubmit={submit} onClose={onClose}>
      <p className="muted">
        For <code>{address}</code>. The files are PEM, and only their paths are kept.
      </p>
      <PathField
        label="Private CA"
        placeholder="Trusted beside the system’s roots"
        autoFocus
        {...bindFile({ tls, onChange }, "caFile")}
      />
      <ClientCertificateFields tls={tls} onChange={onChange} />
      <Field name="Verification">
        <Checkbox
          label="Skip verification"
          hint="Accept any certificate from this agent."
          checked={tls.insecure}
          onChange={(insecure) => onChange({ ...tls, insecure })}
        />
      </Field>
      {tls.insecure && <Caution>{INSECURE_WARNING}</Caution>}
    </FormDialog>
  );
}
