import { ChevronDown, Columns2, FileOutput, RotateCw, Save, Server } from "lucide-react";
import { backend, type RecordingId } from "../backend";
import { CompareWithDialog } from "../compare/CompareWithDialog";
import { Button } from "../widgets/Button";
import { showDialog } from "../widgets/DialogHost";
import { type Action, Menu } from "../widgets/Menu";
import { reportFailure, reportSuccess } from "../widgets/Notices";
import { RerunDialog } from "./RerunDialog";
import { ServeDialog } from "./ServeDialog";
import { showAboutScript } from "./script";

function reportSaved(saving: Promise<string | null>): void {
  saving.then((path) => path && reportSuccess(`Saved ${path}`), reportFailure);
}

export function ShareMenu({ recording }: { recording: RecordingId }) {
  const actions: Action[] = [
    { label: "Save a copy…", icon: Save, run: () => reportSaved(backend.saveRecording(recording)) },
    { label: "Export HAR…", icon: FileOutput, run: () => reportSaved(backend.exportHar(recording)) },
    { label: "Run again…", icon: RotateCw, run: () => showAboutScript(RerunDialog, recording) },
    { label: "Compare with…", icon: Columns2, run: () => showDialog(CompareWithDialog, { recording }) },
    { label: "Serve as stand-in…", icon: Server, run: () => showAboutScript(ServeDialog, recording) },
  ];
  return (
    <Menu align="end" actions={actions}>
      <Button aria-label="Share">
        Share
        <ChevronDown aria-hidden />
      </Button>
    </Menu>
  );
}
