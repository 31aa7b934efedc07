import { useCallback } from "react";
import { backend, type Window } from "../../backend";
import { contentKey } from "../content";
import { Frame } from "../tiles/Frame";
import type { ViewerProps } from "../tiles/viewers";
import { PagedList } from "./PagedList";
import "./HexViewer.css";

const BYTES_PER_ROW = 16;

export function HexViewer(props: ViewerProps) {
  const { recording, content, part } = props;
  const fetchRows = useCallback((window: Window) => backend.hexRows(recording, content, window), [recording, content]);
  return (
    <Frame {...props}>
      <PagedList
        role="region"
        aria-label="Bytes in hexadecimal"
        className="mono"
        rememberAs={`hex ${contentKey(props)}`}
        total={Math.ceil((part.size ?? 0) / BYTES_PER_ROW)}
        fetchRows={fetchRows}
        rowHeight={18}
        renderRow={({ offset, hex, text }) => (
          <div className="hex-row">
            <span className="muted">{offset}</span>
            <span>{hex}</span>
            <span className="muted">{text}</span>
          </div>
        )}
      />
    </Frame>
  );
}
