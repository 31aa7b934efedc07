import type { Block, RecordingId } from "../backend";
import { TextBlockView } from "./text/TextBlockView";
import { Tiles } from "./tiles/Tiles";

interface BlockViewProps {
  recording: RecordingId;
  block: Block;
  /** Shows Markdown as it was written. */
  source?: boolean;
  /** Whether a text offers to be saved, as a file always does. */
  savesText?: boolean;
}

export function BlockView({ recording, block, source = false, savesText = true }: BlockViewProps) {
  switch (block.kind) {
    case "text":
      return <TextBlockView recording={recording} block={block} source={source} savable={savesText} />;
    case "tiles":
      return <Tiles recording={recording} parts={block.parts} />;
    case "empty":
      return <p className="muted">No parts</p>;
  }
}
