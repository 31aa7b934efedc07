import type { ComponentProps, ReactNode } from "react";
import type { Problem } from "../backend";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { dismissFailure, useFailureInForm } from "./Notices";
import { ProblemView } from "./ProblemView";
import { Spinner } from "./Progress";
import { useAction } from "./useAction";
import "./Form.css";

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
