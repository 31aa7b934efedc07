import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../widgets/Button";
import { Field } from "../widgets/fields";
import { Select } from "../widgets/Menu";
import { MethodFields } from "./MethodFields";
import { methodName } from "./methods";
import type { Entry } from "./ways";

interface EntryBoxProps {
  entry: Entry;
  autoFocus: boolean;
  /** Shown if the scheme needs them. */
  certificateFields: ReactNode;
  onChange: (entry: Entry) => void;
  /** Not given for the only entry. */
  onRemove?: () => void;
}

export function EntryBox({ entry, autoFocus, certificateFields, onChange, onRemove }: EntryBoxProps) {
  const { scheme, offered, method } = entry;
  const blank = offered.find((each) => method && methodName(each) === methodName(method));
  const name = scheme?.name ?? (method ? methodName(method) : "");
  const remove = onRemove && <IconButton icon={X} label={`Remove ${name}`} onClick={onRemove} />;
  return (
    <fieldset className="sign-in-entry sign-in-fields" aria-label={name}>
      {scheme && (
        <header>
          <div className="form-row">
            <strong className="mono clip">{scheme.name}</strong>
            <span className="muted clip spacer" title={scheme.summary}>
              {scheme.summary}
            </span>
            {remove}
          </div>
          {scheme.description && <p className="field-hint">{scheme.description}</p>}
        </header>
      )}
      {offered.length > 1 && (
        <Field name="Method">
          <div className="form-row sign-in-method">
            <Select
              label="Method"
              choices={offered.map((value) => ({ value, label: methodName(value) }))}
              value={blank}
              onChoose={(chosen) => chosen && chosen !== blank && onChange({ ...entry, method: chosen })}
            />
            {!scheme && remove}
          </div>
        </Field>
      )}
      {method && (
        <MethodFields
          method={method}
          fromCard={scheme ? blank : undefined}
          autoFocus={autoFocus}
          onChange={(edited) => onChange({ ...entry, method: edited })}
        />
      )}
      {scheme?.needsCertificate && certificateFields}
    </fieldset>
  );
}
