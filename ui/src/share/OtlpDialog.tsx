import { useState } from "react";
import { backend, type RecordingId } from "../backend";
import type { Closable } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Field, InputField } from "../widgets/fields";
import { Select } from "../widgets/Menu";
import { reportSuccess } from "../widgets/Notices";
import { confirmSaved } from "../widgets/system";

const DESTINATIONS = [
  { value: false, label: "A file" },
  { value: true, label: "A collector" },
];

export function OtlpDialog({ recording, onClose }: { recording: RecordingId } & Closable) {
  const [toCollector, setToCollector] = useState(false);
  const [collector, setCollector] = useState("");

  async function submit() {
    if (!toCollector) return confirmSaved(await backend.exportOtlp(recording));
    await backend.sendOtlp(recording, collector.trim());
    reportSuccess(`Sent the spans to ${collector.trim()}`);
    return true;
  }

  return (
    <FormDialog
      title="Export as OpenTelemetry spans"
      submitLabel={toCollector ? "Send" : "Save…"}
      canSubmit={!toCollector || collector.trim() !== ""}
      onSubmit={submit}
      onClose={onClose}
    >
      <p className="muted">
        Each call becomes a span, under the call that it was made for. What was said in it stays out.
      </p>
      <Field name="Export to">
        <Select label="Export to" choices={DESTINATIONS} value={toCollector} onChoose={setToCollector} />
      </Field>
      {toCollector && (
        <InputField
          label="Collector’s URL"
          placeholder="http://localhost:4318"
          hint="It must take OTLP over HTTP."
          value={collector}
          onChange={setCollector}
        />
      )}
    </FormDialog>
  );
}
