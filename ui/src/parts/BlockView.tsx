import type { Block, RecordingId } from "../backend";
import { Thought, Tool } from "./asides/asides";
import { TextBlockView } from "./text/TextBlockView";
import { Tiles } from "./tiles/Tiles";

interface BlockViewProps {
  recording: RecordingId;
  block: Block;
  /** Shows Markdown as it was written. */
  source?: boolean;
  /** Whether a text offers to be saved, as a file always does. */
  savesText?: boolean;
  /** A thought or a tool that is drawn again under this name is as open as it was left. */
  rememberAs?: string;
}

export function BlockView({ recording, block, source = false, savesText = true, rememberAs }: BlockViewProps) {
  switch (block.kind) {
    case "text":
      return <TextBlockView recording={recording} block={block} source={source} savable={savesText} />;
    case "tiles":
      return <Tiles recording={recording} parts={block.parts} />;
    case "thought":
      return <Thought recording={recording} rememberAs={rememberAs} start={block.start} part={block.part} />;
    case "tool":
      return <Tool recording={recording} rememberAs={rememberAs} tool={block} />;
    case "empty":
      return <p className="muted">No parts</p>;
  }
}
