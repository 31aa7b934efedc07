import { FolderOpen, Pencil, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import { flushSync } from "react-dom";
import { create } from "zustand";
import { backend, type RecordingEntry } from "../backend";
import { Button, IconButton } from "../widgets/Button";
import { showDialog } from "../widgets/DialogHost";
import { reportFailure } from "../widgets/Notices";
import { Progress } from "../widgets/Progress";
import { SearchField } from "../widgets/SearchField";
import { Banner } from "../workbench/Banner";
import { closeRecording, openRecording } from "../workbench/navigation";
import { useView } from "../workbench/view";
import { chooseFileToOpen } from "./files";
import { RecordingTable } from "./RecordingTable";
import { RenameDialog } from "./RenameDialog";

const UNDO_ID = "undo-delete";

/** Outlives the screen, so that looking at one hit loses neither the search nor the way to undo. */
const useLibrary = create<{ query: string; deleted: RecordingEntry[] }>(() => ({ query: "", deleted: [] }));

async function remove(entry: RecordingEntry): Promise<void> {
  // Whatever still showed it would ask about it, and so open it again.
  if (useView.getState().recording === entry.id) flushSync(closeRecording);
  await backend.deleteRecording(entry.id);
  flushSync(() => useLibrary.setState(({ deleted }) => ({ deleted: [...deleted, entry] })));
  // The button that had the focus is gone with its row.
  document.getElementById(UNDO_ID)?.focus();
}

function restore(entry: RecordingEntry): void {
  useLibrary.setState(({ deleted }) => ({ deleted: deleted.filter((other) => other !== entry) }));
  backend.restoreRecording(entry.id).catch(reportFailure);
}

export function Library() {
  const query = useLibrary((library) => library.query);
  const lastDeleted = useLibrary((library) => library.deleted.at(-1));
  // A table waits for its last answer before it asks again, so a search that is given up takes its table with it.
  const [stopCount, setStopCount] = useState(0);

  function stopSearching() {
    useLibrary.setState({ query: "" });
    setStopCount(stopCount + 1);
  }

  return (
    <section className="screen">
      <header className="screen-header">
        <h1>Library</h1>
        <span className="spacer" />
        <SearchField
          label="Search all recordings"
          autoFocus
          value={query}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => useLibrary.setState({ query: target.value })}
        />
        <Button icon={FolderOpen} onClick={chooseFileToOpen}>
          Open a file…
        </Button>
      </header>
      <RecordingTable
        key={stopCount}
        progress={query !== "" && <Progress text="Searching the recordings…" onStop={stopSearching} />}
        query={query}
        onChoose={({ id, hit }) => openRecording(id, hit?.position)}
        controls={controlsOf}
      />
      {lastDeleted && <Deleted entry={lastDeleted} />}
    </section>
  );
}

function controlsOf(entry: RecordingEntry) {
  return (
    <>
      <IconButton icon={Pencil} label={`Rename ${entry.title}`} onClick={() => showDialog(RenameDialog, { entry })} />
      <IconButton icon={Trash2} label={`Delete ${entry.title}`} onClick={() => remove(entry).catch(reportFailure)} />
    </>
  );
}

/** Below the list, so that the rows do not move under the pointer. */
function Deleted({ entry }: { entry: RecordingEntry }) {
  const text = entry.elsewhere
    ? `Took “${entry.title}” off the list. Its file stays where it is.`
    : `Deleted “${entry.title}”. Its file stays in the trash for 30 days.`;
  return (
    <Banner icon={Trash2} text={text} onDismiss={() => useLibrary.setState({ deleted: [] })}>
      <Button id={UNDO_ID} icon={Undo2} onClick={() => restore(entry)}>
        Undo
      </Button>
    </Banner>
  );
}
