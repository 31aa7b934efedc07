import type { ComponentProps } from "react";
import { backend } from "../backend";
import { Button } from "../widgets/Button";
import { Field, Input } from "../widgets/Form";
import { reportFailure } from "../widgets/Notices";

/** A file's path, typed or chosen. */
export function PathField({ hint, ...input }: ComponentProps<typeof Input> & { hint?: string }) {
  const choose = () => backend.choosePath(false).then((path) => path && input.onChange(path), reportFailure);
  return (
    <Field name={input.label} hint={hint}>
      <div className="form-row">
        <Input {...input} />
        <Button aria-label={`Choose a file: ${input.label}`} onClick={choose}>
          Choose…
        </Button>
      </div>
    </Field>
  );
}
