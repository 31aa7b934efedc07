import { Copy, Download } from "lucide-react";
import { backend, type CardView, type RecordingId } from "../backend";
import { copyWholeJson, JsonTree } from "../parts";
import { Button } from "../widgets/Button";
import { Dialog } from "../widgets/Dialog";
import type { Closable } from "../widgets/DialogHost";
import { reportFailure } from "../widgets/Notices";
import { confirmSaved } from "../widgets/system";

export function CardJsonDialog({ recording, view, onClose }: { recording: RecordingId; view: CardView } & Closable) {
  const json = { recording, content: view.json };
  const save = () => backend.saveContent(recording, view.json, "agent-card.json").then(confirmSaved, reportFailure);
  const actions = (
    <>
      <Button variant="quiet" icon={Copy} onClick={() => copyWholeJson(json)}>
        Copy
      </Button>
      <Button variant="quiet" icon={Download} onClick={save}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title={`${view.card.name}: agent card`} actions={actions} onClose={onClose}>
      <JsonTree {...json} />
    </Dialog>
  );
}
