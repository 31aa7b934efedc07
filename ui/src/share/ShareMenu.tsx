import { ChevronDown, Columns2, FileOutput, Globe, RotateCw, Save, Server, Waypoints } from "lucide-react";
import { backend, type RecordingId } from "../backend";
import { CompareWithDialog } from "../compare/CompareWithDialog";
import { Button } from "../widgets/Button";
import { showDialog } from "../widgets/DialogHost";
import { type Action, Menu } from "../widgets/Menu";
import { withProgress } from "../widgets/Progress";
import { confirmSaved } from "../widgets/system";
import { OtlpDialog } from "./OtlpDialog";
import { PageDialog } from "./PageDialog";
import { RerunDialog } from "./RerunDialog";
import { ServeDialog } from "./ServeDialog";
import { showAboutScript } from "./script";

function reportSaved(saving: Promise<string | null>): void {
  void withProgress("Saving the recording…", () => saving.then(confirmSaved));
}

export function shareActions(recording: RecordingId): Action[] {
  return [
    { label: "Share as a web page…", icon: Globe, run: () => showDialog(PageDialog, { recording }) },
    { label: "Save a copy…", icon: Save, run: () => reportSaved(backend.saveRecording(recording)) },
    { label: "Export HAR…", icon: FileOutput, run: () => reportSaved(backend.exportHar(recording)) },
    { label: "Export OTLP…", icon: Waypoints, run: () => showDialog(OtlpDialog, { recording }) },
    { label: "Run again…", icon: RotateCw, run: () => showAboutScript(RerunDialog, recording) },
    { label: "Compare with…", icon: Columns2, run: () => showDialog(CompareWithDialog, { recording }) },
    { label: "Serve as stand-in…", icon: Server, run: () => showAboutScript(ServeDialog, recording) },
  ];
}

export function ShareMenu({ recording }: { recording: RecordingId }) {
  return (
    <Menu align="end" actions={shareActions(recording)}>
      <Button aria-label="Share">
        Share
        <ChevronDown aria-hidden />
      </Button>
    </Menu>
  );
}
