import { FolderOpen, LibraryBig } from "lucide-react";
import { backend } from "../backend";
import { LIBRARY, useAnswer } from "../backend/useAnswer";
import { formatCount, formatWhen } from "../widgets/format";
import { ActionButton } from "../workbench/ActionButton";
import { withKeys } from "../workbench/actions";
import { openRecording } from "../workbench/navigation";
import { useView } from "../workbench/view";
import { OPEN_FILE, SHOW_LIBRARY } from "../workbench/windowActions";

const RECENT_COUNT = 12;

const askRecent = () => backend.recordings("", { first: 0, count: RECENT_COUNT });

export function RecordingList() {
  const { data: recent } = useAnswer(askRecent, LIBRARY);
  const current = useView((view) => (view.screen === null ? view.recording : null));
  const inLibrary = useView((view) => view.screen?.kind === "library");
  return (
    <>
      <div className="sidebar-heading">
        <h2 className="caption">Recordings</h2>
        <ActionButton action={OPEN_FILE} icon={FolderOpen} />
      </div>
      <div className="sidebar-recordings">
        <button
          type="button"
          className="sidebar-item"
          aria-label="Library"
          aria-labelledby="library-name library-count"
          aria-current={inLibrary}
          title={withKeys(SHOW_LIBRARY.name, SHOW_LIBRARY)}
          onClick={SHOW_LIBRARY.run}
        >
          <LibraryBig aria-hidden className="muted" />
          <span id="library-name" className="sidebar-name">
            Library
          </span>{" "}
          <span id="library-count" className="sidebar-detail">
            {recent && formatCount(recent.total)}
          </span>
        </button>
        {recent?.items.map(({ id, title, modified, live }) => (
          <button
            key={id}
            type="button"
            className="sidebar-item sidebar-recording"
            aria-current={id === current}
            title={title}
            onClick={() => openRecording(id)}
          >
            <span className="sidebar-name clip">{title}</span>
            {live && <span className="dot" data-tone="blue" />}
            <span className="sidebar-detail">{live ? "live" : formatWhen(modified)}</span>
          </button>
        ))}
      </div>
    </>
  );
}
