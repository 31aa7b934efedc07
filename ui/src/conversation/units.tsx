import { ChevronRight, Code, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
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
import { useRemembered } from "../widgets/useRemembered";
import { ArtifactChanges, RunMessages } from "./histories";
import "./units.css";

interface UnitProps<Unit> {
  recording: RecordingId;
  /** Names the row among those of every recording. */
  rowKey: string;
  unit: Unit;
  content: ContentRow;
  source: boolean;
  onShowSource: (source: boolean) => void;
  onChooseFrame: (position: number) => void;
}

const SOURCES: Record<Exclude<MessageSource, "request">, string> = {
  status: "Came with a status update",
  history: "Found in the task’s history",
  bare: "A message on its own, without a task",
};

function Parts({ recording, rowKey, content: { block, unit }, source }: UnitProps<unknown>) {
  const isUsers = unit.kind === "message" && unit.role === "user";
  return <BlockView recording={recording} block={block} source={source} savesText={!isUsers} rememberAs={rowKey} />;
}

interface CountsProps {
  title: string;
  open: boolean;
  onToggle: (open: boolean) => void;
  children: ReactNode;
}

/** Says how many frames a unit was made from, and opens their list, which an exported page does not hold. */
function Counts({ title, open, onToggle, children }: CountsProps) {
  if (READ_ONLY) return <span className="unit-counts clip">{children}</span>;
  return (
    <button type="button" className="unit-counts" title={title} aria-expanded={open} onClick={() => onToggle(!open)}>
      <ChevronRight aria-hidden />
      <span className="clip">{children}</span>
    </button>
  );
}

export function MessageContent(props: UnitProps<MessageUnit>) {
  const { recording, unit, content, source, onShowSource } = props;
  const [showsMetadata, setShowsMetadata] = useState(false);
  const [listsRun, setListsRun] = useRemembered(`run ${props.rowKey}`, false);
  const run = content.startsUnit ? unit.run : null;
  return (
    <>
      <div className="message">
        {content.startsUnit && unit.state && <StatePill state={unit.state} />}
        <div className="message-parts">
          <Parts {...props} />
          {run && (
            <Counts title="List the messages" open={listsRun} onToggle={setListsRun}>
              {run.isJoined ? `${plural(run.count, "message")}, joined` : `Latest of ${plural(run.count, "message")}`}
            </Counts>
          )}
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
      {run && listsRun && <RunMessages recording={recording} run={run.run} onChoose={props.onChooseFrame} />}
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
  const [listsChanges, setListsChanges] = useRemembered(`changes ${props.rowKey}`, false);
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
          <div className="artifact-counts">
            <Counts title="List the chunks and revisions" open={listsChanges} onToggle={setListsChanges}>
              {plural(unit.partCount, "part")} · {plural(unit.chunkCount, "chunk")}
              {unit.growing && " so far"}
              {unit.revisionCount > 1 && ` · revision ${unit.revisionCount}`}
            </Counts>
          </div>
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
      {content.startsUnit && listsChanges && (
        <ArtifactChanges recording={recording} artifact={unit.artifact} onChoose={props.onChooseFrame} />
      )}
      <div className="artifact-parts">
        {content.startsUnit && unit.description && <p className="artifact-description">{unit.description}</p>}
        <Parts {...props} />
      </div>
    </div>
  );
}
