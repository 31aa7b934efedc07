import { type ComponentProps, useState } from "react";
import { backend, type RecordingId, type RequestDraft } from "../backend";
import { type Closable, showDialog } from "../widgets/DialogHost";
import { FormDialog } from "../widgets/Form";
import { Checkbox, Input, TextArea } from "../widgets/fields";
import { reportFailure } from "../widgets/Notices";
import { moveTo } from "../workbench/view";
import { NO_FILTER, useWireFilter } from "./filter";

interface EditRequestProps {
  recording: RecordingId;
  exchange: number;
  original: RequestDraft;
}

export function editRequest(recording: RecordingId, exchange: number): void {
  backend
    .requestDraft(recording, exchange)
    .then((original) => showDialog(EditRequestDialog, { recording, exchange, original }), reportFailure);
}

function EditRequestDialog({ recording, exchange, original, onClose }: EditRequestProps & Closable) {
  const [draft, setDraft] = useState(original);
  const [, setFilter] = useWireFilter(recording);
  const change = (fields: Partial<RequestDraft>) => setDraft({ ...draft, ...fields });

  async function send() {
    await backend.sendEdited(recording, exchange, draft);
    // Live, unfiltered and with nothing selected, the tab shows the newest exchange, which is this one.
    setFilter(NO_FILTER);
    moveTo(null);
    return true;
  }

  return (
    <FormDialog title="Edit and send again" submitLabel="Send" onSubmit={send} onClose={onClose}>
      <div className="form-row wire-request-line">
        <Input label="Method" value={draft.method} onChange={(method) => change({ method })} />
        <Input label="URL" autoFocus value={draft.url} onChange={(url) => change({ url })} />
      </div>
      <RequestText label="Headers" rows={4} value={draft.headers} onChange={(headers) => change({ headers })} />
      <RequestText label="Body" rows={10} value={draft.body} onChange={(body) => change({ body })} />
      <Checkbox
        label="Add the agent’s credentials"
        hint="Recorded secrets are left out above. The rest is sent as it stands, valid or not."
        checked={draft.withCredentials}
        onChange={(withCredentials) => change({ withCredentials })}
      />
    </FormDialog>
  );
}

function RequestText(props: ComponentProps<typeof TextArea>) {
  return (
    <div className="field-control">
      <span className="caption">{props.label}</span>
      <TextArea className="input mono wire-request-text" {...props} />
    </div>
  );
}
