import type { PartView, RecordingId } from "../../backend";
import { contentKey } from "../content";
import { openEnlarged } from "./enlarged";
import { Placement } from "./Frame";
import { PartContent } from "./PartContent";
import "./Tiles.css";

export function Tiles({ recording, parts }: { recording: RecordingId; parts: PartView[] }) {
  return (
    <div className="tiles">
      {parts.map((part, nth) => {
        const { content, url } = part;
        // A viewer keeps its state while the row is fetched again, and loses it when the bytes are replaced.
        const key = `${nth} ${content ? contentKey({ recording, content }) : url}`;
        const viewer = content ? part.viewer.kind : url ? "url" : "file";
        return (
          <figure key={key} className="tile" data-viewer={viewer}>
            <Placement value={{ kind: "tile", enlarge: () => openEnlarged({ recording, part }) }}>
              <PartContent recording={recording} part={part} />
            </Placement>
          </figure>
        );
      })}
    </div>
  );
}
