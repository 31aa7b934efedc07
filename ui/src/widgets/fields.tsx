import type { ComponentProps, ReactNode } from "react";
import { Button } from "./Button";
import { VERBATIM } from "./keys";
import { choosePath, type PathKind } from "./system";
import "./fields.css";

/** A control with its name beside it. The control names itself for assistive technology. */
export function Field({ name, hint, children }: { name: string; hint?: string; children: ReactNode }) {
  return (
    <div className="field">
      <span className="field-name">{name}</span>
      <div className="field-control">
        {children}
        {hint && <p className="field-hint">{hint}</p>}
      </div>
    </div>
  );
}

interface InputProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function Input({ label, onChange, ...rest }: InputProps) {
  return (
    <input
      className="input mono"
      aria-label={label}
      {...VERBATIM}
      {...rest}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function InputField({ hint, ...input }: InputProps & { hint?: string }) {
  return (
    <Field name={input.label} hint={hint}>
      <Input {...input} />
    </Field>
  );
}

export function PortField(props: InputProps & { hint?: string }) {
  return <InputField type="number" min={1} max={65535} placeholder="Any free one" {...props} />;
}

interface PathFieldProps extends InputProps {
  hint?: string;
  kind?: PathKind;
}

/** A path, typed or chosen. */
export function PathField({ hint, kind = "file", ...input }: PathFieldProps) {
  return (
    <Field name={input.label} hint={hint}>
      <div className="form-row">
        <Input {...input} />
        <Button aria-label={`Choose a ${kind}: ${input.label}`} onClick={() => choosePath(kind, input.onChange)}>
          Choose…
        </Button>
      </div>
    </Field>
  );
}

interface TextAreaProps extends Omit<ComponentProps<"textarea">, "onChange"> {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function TextArea({ label, onChange, ...rest }: TextAreaProps) {
  return (
    <textarea
      className="input mono"
      aria-label={label}
      {...VERBATIM}
      {...rest}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

interface CheckboxProps {
  label: string;
  hint?: string | null;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, checked, onChange }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" aria-label={label} checked={checked} onChange={({ target }) => onChange(target.checked)} />
      <span>
        {label}
        {hint && <span className="field-hint">{hint}</span>}
      </span>
    </label>
  );
}

/** A field that was left empty gives nothing. */
export function textOrNull(typed: string): string | null {
  return typed.trim() || null;
}

export function numberOrNull(typed: string): number | null {
  return typed === "" ? null : Number(typed);
}

export function commaSeparated(typed: string): string[] {
  return typed.split(",").flatMap((item) => item.trim() || []);
}
