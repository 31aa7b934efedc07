import { Code, Download } from "lucide-react";
import { useState } from "react";
import {
  type ArtifactUnit,
  backend,
  type ContentRow,
  type MessageSource,
  type MessageUnit,
  READ_ONLY,
  type RecordingId,
} from "../backend";
import { BlockView, JsonTree } from "../parts";
import { Button, IconButton } from "../widgets/Button";
import { plural } from "../widgets/format";
import { reportFailure, reportSuccess } from "../widgets/Notices";
import { StatePill } from "../widgets/StatePill";
import { Tabs } from "../widgets/Tabs";
import "./units.css";

interface UnitProps<Unit> {
  recording: RecordingId;
  unit: Unit;
  content: ContentRow;
  source: boolean;
  onShowSource: (source: boolean) => void;
}

const SOURCES: Record<Exclude<MessageSource, "request">, string> = {
  status: "Came with a status update",
  history: "Found in the task’s history",
  bare: "A message on its own, without a task",
};

function Parts({ recording, content: { block, unit }, source }: UnitProps<unknown>) {
  const isUsers = unit.kind === "message" && unit.role === "user";
  return <BlockView recording={recording} block={block} source={source} savesText={!isUsers} />;
}

export function MessageContent(props: UnitProps<MessageUnit>) {
  const { recording, unit, content, source, onShowSource } = props;
  const [showsMetadata, setShowsMetadata] = useState(false);
  return (
    <>
      <div className="message">
        {content.startsUnit && unit.state && <StatePill state={unit.state} />}
        <div className="message-parts">
          <Parts {...props} />
        </div>
        {content.startsUnit && (
          <div className="message-notes">
            {content.block.kind === "text" && content.block.markup !== null && (
              <IconButton icon={Code} label="Show source" aria-pressed={source} onClick={() => onShowSource(!source)} />
            )}
            {unit.metadata && (
              <Button variant="quiet" aria-pressed={showsMetadata} onClick={() => setShowsMetadata(!showsMetadata)}>
                metadata
              </Button>
            )}
            {unit.source !== "request" && <span title={SOURCES[unit.source]}>{unit.source}</span>}
          </div>
        )}
      </div>
      {showsMetadata && unit.metadata && (
        <div className="message-metadata">
          <JsonTree recording={recording} content={unit.metadata} />
        </div>
      )}
    </>
  );
}

export function ArtifactContent(props: UnitProps<ArtifactUnit>) {
  const { recording, unit, content, source, onShowSource } = props;
  const saveAll = () =>
    backend
      .saveAll(recording, unit.body)
      .then((folder) => folder && reportSuccess(`Saved in ${folder}`), reportFailure);
  return (
    <div className="artifact">
      {content.startsUnit && (
        <header className="artifact-header">
          <strong className="clip" title={`${unit.name ?? ""}\n${unit.id}`.trim()}>
            {unit.name ?? unit.id}
          </strong>
          <span className="artifact-counts clip">
            {plural(unit.partCount, "part")} · {plural(unit.chunkCount, "chunk")}
            {unit.growing && " so far"}
          </span>
          <Tabs
            label="Show text as"
            tabs={["Rendered", "Source"]}
            current={source ? "Source" : "Rendered"}
            onChoose={(tab) => onShowSource(tab === "Source")}
          />
          {!READ_ONLY && (
            <Button variant="quiet" icon={Download} aria-label="Save all" title="Save all" onClick={saveAll}>
              <span>Save all</span>
            </Button>
          )}
        </header>
      )}
      <div className="artifact-parts">
        {content.startsUnit && unit.description && <p className="artifact-description">{unit.description}</p>}
        <Parts {...props} />
      </div>
    </div>
  );
}
