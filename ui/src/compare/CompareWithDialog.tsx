import { useState } from "react";
import type { RecordingEntry, RecordingId } from "../backend";
import { RecordingTable } from "../library/RecordingTable";
import { Dialog } from "../widgets/Dialog";
import type { Closable } from "../widgets/DialogHost";
import { SearchField } from "../widgets/SearchField";
import { showScreen } from "../workbench/navigation";

export function CompareWithDialog({ recording, onClose }: { recording: RecordingId } & Closable) {
  const [query, setQuery] = useState("");

  function compareWith({ id }: RecordingEntry) {
    onClose();
    showScreen({ kind: "compare", left: recording, right: id });
  }

  const search = (
    <SearchField
      label="Search all recordings"
      autoFocus
      value={query}
      onChange={({ target }) => setQuery(target.value)}
    />
  );
  return (
    <Dialog title="Compare with" actions={search} onClose={onClose}>
      <RecordingTable query={query} excluded={recording} onChoose={compareWith} />
    </Dialog>
  );
}
