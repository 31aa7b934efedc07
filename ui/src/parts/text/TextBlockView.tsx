import type { RecordingId, TextBlock } from "../../backend";
import { ErrorBoundary } from "../../widgets/ErrorBoundary";
import { SaveButton } from "../SaveButton";
import { Markdown } from "./Markdown";
import "./TextBlockView.css";

interface TextBlockViewProps {
  recording: RecordingId;
  block: TextBlock;
  source: boolean;
  savable: boolean;
}

export function TextBlockView({ recording, block, source, savable }: TextBlockViewProps) {
  const { text, markup, startsPart, part } = block;
  return (
    <div className="text-block" data-continues={!startsPart}>
      {startsPart && savable && <SaveButton recording={recording} part={part} className="text-block-save" />}
      {markup && !source ? (
        <ErrorBoundary>
          <Markdown text={text} markup={markup} />
        </ErrorBoundary>
      ) : (
        <div className={source ? "exact-text mono" : "exact-text"}>{text}</div>
      )}
    </div>
  );
}
