import { ChevronDown, FileCode, FileImage, FileText } from "lucide-react";
import { backend, type RecordingId } from "../backend";
import { Button } from "../widgets/Button";
import { Menu } from "../widgets/Menu";
import { withProgress } from "../widgets/Progress";
import { confirmSaved } from "../widgets/system";
import { useView } from "../workbench/view";
import type { FlowView } from "./charts";
import { pictureOf, pngOf } from "./picture";

/** Each export is of the whole diagram at the timeline's position. */
export function ExportMenu({ recording, view }: { recording: RecordingId; view: FlowView }) {
  function saving(extension: string, make: (at: number | null) => Promise<BlobPart>) {
    async function save(cancelled: AbortSignal) {
      const filename = `${view.toLowerCase()}.${extension}`;
      const { id } = await backend.attachFile(new File([await make(useView.getState().at)], filename));
      cancelled.throwIfAborted();
      const path = await backend.saveAttachment(id, filename);
      confirmSaved(path);
    }
    return () => withProgress("Exporting the diagram…", save);
  }

  const actions = [
    { label: "SVG…", icon: FileCode, run: saving("svg", async (at) => (await pictureOf(recording, at, view)).svg) },
    { label: "PNG…", icon: FileImage, run: saving("png", async (at) => pngOf(await pictureOf(recording, at, view))) },
    {
      label: view === "Waterfall" ? "Mermaid sequence…" : "Mermaid…",
      icon: FileText,
      run: saving("mmd", (at) => backend.mermaid(recording, at, view === "Graph" ? "graph" : "sequence")),
    },
  ];
  return (
    <Menu align="end" actions={actions}>
      <Button variant="quiet" aria-label="Export">
        Export
        <ChevronDown aria-hidden />
      </Button>
    </Menu>
  );
}
