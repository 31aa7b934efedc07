import type { Block, RecordingId } from "../backend";
import { TextBlockView } from "./text/TextBlockView";
import { Tiles } from "./tiles/Tiles";

interface BlockViewProps {
  recording: RecordingId;
  block: Block;
  /** Shows Markdown as it was written. */
  source?: boolean;
}

export function BlockView({ recording, block, source = false }: BlockViewProps) {
  switch (block.kind) {
    case "text":
      return <TextBlockView recording={recording} block={block} source={source} />;
    case "tiles":
      return <Tiles recording={recording} parts={block.parts} />;
    case "empty":
      return <p className="muted">No parts</p>;
  }
}
