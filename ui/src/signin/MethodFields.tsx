import type { SignInMethod } from "../backend";
import { Field, Input, InputField } from "../widgets/fields";
import { Select } from "../widgets/Menu";
import { OAuthFields } from "./OAuthFields";
import { SecretField } from "./SecretField";

const LOCATIONS = [
  { value: "header", label: "Header" },
  { value: "query", label: "Query" },
  { value: "cookie", label: "Cookie" },
];

interface MethodFieldsProps {
  method: SignInMethod;
  /** The same method as the card gave it, if the card did. */
  fromCard?: SignInMethod;
  autoFocus: boolean;
  onChange: (method: SignInMethod) => void;
}

export function MethodFields({ method, fromCard, autoFocus, onChange }: MethodFieldsProps) {
  switch (method.kind) {
    case "apiKey":
      return (
        <>
          <Field name="Sent in">
            <div className="form-row">
              <Select
                label="Sent in"
                choices={LOCATIONS}
                value={method.location}
                onChoose={(location) => onChange({ ...method, location })}
              />
              <Input label="Key name" value={method.name} onChange={(name) => onChange({ ...method, name })} />
            </div>
          </Field>
          <SecretField
            label="Key"
            autoFocus={autoFocus}
            value={method.value}
            onChange={(value) => onChange({ ...method, value })}
          />
        </>
      );
    case "basic":
      return (
        <>
          <InputField
            label="User name"
            autoFocus={autoFocus}
            value={method.username}
            onChange={(username) => onChange({ ...method, username })}
          />
          <SecretField
            label="Password"
            value={method.password}
            onChange={(password) => onChange({ ...method, password })}
          />
        </>
      );
    case "bearer":
      return (
        <SecretField
          label="Token"
          autoFocus={autoFocus}
          value={method.token}
          onChange={(token) => onChange({ ...method, token })}
        />
      );
    case "command":
      return (
        <InputField
          label="Command"
          placeholder="gcloud auth print-access-token"
          hint="It is run with no shell whenever a token is needed. What it prints is the bearer token."
          autoFocus={autoFocus}
          value={method.command}
          onChange={(command) => onChange({ ...method, command })}
        />
      );
    case "oauth":
      return (
        <OAuthFields
          oauth={method}
          fromCard={fromCard?.kind === "oauth" ? fromCard : undefined}
          autoFocus={autoFocus}
          onEdit={(change) => onChange({ ...method, ...change })}
        />
      );
  }
}
