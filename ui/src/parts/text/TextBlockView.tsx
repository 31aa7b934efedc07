import { Braces, FileCode, Image, type LucideIcon, PanelTop, Table2 } from "lucide-react";
import { READ_ONLY, type RecordingId, type TextBlock, type Viewer } from "../../backend";
import { Button } from "../../widgets/Button";
import { ErrorBoundary } from "../../widgets/ErrorBoundary";
import { Code } from "../code/Code";
import { languageOf } from "../content";
import { SaveButton } from "../SaveButton";
import { openEnlarged } from "../tiles/enlarged";
import { Markdown } from "./Markdown";
import "./TextBlockView.css";

const OFFERS: Partial<Record<Viewer["kind"], { icon: LucideIcon; label: string }>> = {
  html: { icon: PanelTop, label: "Open as a page" },
  table: READ_ONLY ? undefined : { icon: Table2, label: "Open as a table" },
  json: { icon: Braces, label: "Open as JSON" },
  code: { icon: FileCode, label: "Open as code" },
  image: { icon: Image, label: "Open as an image" },
};

interface TextBlockViewProps {
  recording: RecordingId;
  block: TextBlock;
  source: boolean;
  savable: boolean;
}

export function TextBlockView({ recording, block, source, savable }: TextBlockViewProps) {
  const { text, markup, startsPart, part } = block;
  const offer = OFFERS[part.viewer.kind];
  return (
    <div className="text-block" data-continues={!startsPart}>
      {startsPart && savable && <SaveButton recording={recording} part={part} className="text-block-save" />}
      {startsPart && offer && (
        <Button icon={offer.icon} className="text-block-offer" onClick={() => openEnlarged({ recording, part })}>
          {offer.label}
        </Button>
      )}
      {markup && !source ? (
        <ErrorBoundary>
          <Markdown text={text} markup={markup} />
        </ErrorBoundary>
      ) : (
        <div className={source || part.viewer.kind !== "text" ? "exact-text mono" : "exact-text"}>
          <Code text={text} language={source ? null : languageOf(part)} />
        </div>
      )}
    </div>
  );
}
