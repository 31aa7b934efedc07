import { type ComponentProps, type ReactNode, useState } from "react";
import type { Problem } from "../backend";
import { asProblem } from "../backend/problem";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { VERBATIM } from "./keys";
import { dismissFailure, useFailureInForm } from "./Notices";
import { ProblemView } from "./ProblemView";
import { Spinner } from "./Progress";
import "./Form.css";

/** Runs what the user asked for, and tells whether it is still running and why it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  function run(action: () => Promise<unknown>): void {
    setState({ busy: true });
    action().then(
      () => setState({ busy: false }),
      (thrown) => setState({ busy: false, problem: asProblem(thrown) }),
    );
  }
  return { ...state, run };
}

export function Form({ onSubmit, ...rest }: Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit: () => void }) {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    />
  );
}

interface FormDialogProps {
  title: string;
  submitLabel: string;
  canSubmit?: boolean;
  /** Resolves to whether the dialog is done with. What it throws or reports is shown in the dialog. */
  onSubmit: () => Promise<boolean>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, submitLabel, canSubmit = true, onSubmit, onClose, children }: FormDialogProps) {
  const { busy, problem, run } = useAction();
  const reported = useFailureInForm();

  async function submit() {
    // It would be about the last try.
    dismissFailure();
    if (await onSubmit()) onClose();
  }

  return (
    <Dialog title={title} compact onClose={onClose}>
      <Form className="dialog-body" onSubmit={() => run(submit)}>
        <div className="form-fields">{children}</div>
        <FormFailure problem={problem ?? reported} />
        <footer className="form-buttons">
          {busy && <Spinner />}
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={busy || !canSubmit}>
            {submitLabel}
          </Button>
        </footer>
      </Form>
    </Dialog>
  );
}

/** Goes between a dialog's fields, which scroll, and its buttons, so that it is seen and they stay in view. */
export function FormFailure({ problem }: { problem?: Problem | null }) {
  if (!problem) return null;
  return (
    <div className="form-failure" role="alert">
      <ProblemView problem={problem} compact />
    </div>
  );
}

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
