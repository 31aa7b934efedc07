import { backend, type Window } from "../backend";
import { LIBRARY } from "../backend/useAnswer";
import { formatWhen } from "../widgets/format";
import { VirtualList } from "../widgets/VirtualList";
import { openRecording } from "../workbench/navigation";
import { useView } from "../workbench/view";

const allRecordings = (window: Window) => backend.recordings("", window);

export function RecordingList() {
  const current = useView((view) => view.recording);
  return (
    <>
      <div className="sidebar-heading">
        <h2 className="caption">Recordings</h2>
      </div>
      <VirtualList
        className="sidebar-recordings"
        fetchPage={allRecordings}
        source={LIBRARY}
        rowHeight={30}
        itemKey={({ id }) => id}
        empty={<p className="sidebar-empty">None yet</p>}
        renderItem={({ id, title, modified, live }) => (
          <button
            type="button"
            className="sidebar-item"
            aria-current={id === current}
            title={title}
            onClick={() => openRecording(id)}
          >
            <span className="sidebar-name clip">{title}</span>
            {live && <span className="dot" data-tone="blue" />}
            <span className="sidebar-detail">{live ? "live" : formatWhen(modified)}</span>
          </button>
        )}
      />
    </>
  );
}
