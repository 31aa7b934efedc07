import { CornerDownRight, RotateCw } from "lucide-react";
import { memo, useTransition } from "react";
import { backend, type Heading, READ_ONLY, type RecordingId, type Row } from "../backend";
import { Diagnosis } from "../connection/Diagnosis";
import { AuthRequired } from "../signin/AuthRequired";
import { Button } from "../widgets/Button";
import { ErrorBoundary } from "../widgets/ErrorBoundary";
import { formatDuration, formatOffset, plural, shortId } from "../widgets/format";
import { reportFailure } from "../widgets/Notices";
import { ProblemView } from "../widgets/ProblemView";
import { CONNECTIONS, ConnectionMark, StatePill } from "../widgets/StatePill";
import { followConversation, useView } from "../workbench/view";
import { ArtifactContent, MessageContent } from "./units";

export const ROW_HEIGHT = 32;

export function estimateHeight({ body }: Row): number {
  if (body.kind === "problem") return 80;
  if (body.kind !== "content") return ROW_HEIGHT;
  if (body.block.kind === "tiles") return 220;
  if (body.block.kind !== "text") return ROW_HEIGHT;
  // Each match is a line on screen, of which the row has room for one.
  return ROW_HEIGHT + 20 * ((body.block.text.match(/.{1,100}/g)?.length ?? 1) - 1);
}

function messageAuthor({ body }: Row): string | null {
  return body.kind === "content" && body.unit.kind === "message" ? `${body.unit.role} ${body.unit.author}` : null;
}

export function haveOneAuthor(one: Row, other: Row): boolean {
  return messageAuthor(one) !== null && messageAuthor(one) === messageAuthor(other);
}

interface RowProps {
  recording: RecordingId;
  row: Row;
  index: number;
  repeatsAuthor: boolean;
  source: boolean;
  onShowSource: (unitKey: string, source: boolean) => void;
  onSelect: (row: Row, index: number) => void;
}

/** One slice of a task's card. The borders of neighbouring rows join to draw the card, and an artifact within it. */
export const ConversationRow = memo(function ConversationRow(props: RowProps) {
  const { row, index, onSelect } = props;
  const { body } = row;
  const selected = useView((view) => view.selection?.unitKey === row.unitKey);
  const kind = body.kind === "content" ? body.unit.kind : body.kind;
  return (
    // biome-ignore lint/a11y: the list selects rows by keyboard, and a row holds controls so it cannot be one
    <div
      className="row"
      data-row={kind}
      data-selected={selected}
      data-starts-unit={body.kind !== "content" || body.startsUnit}
      data-ends-unit={body.kind !== "content" || body.endsUnit}
      data-ends-group={row.endsGroup}
      onClick={() => onSelect(row, index)}
    >
      {body.kind === "heading" ? (
        <TaskHeading recording={props.recording} task={row.task} heading={body} />
      ) : (
        <>
          {props.repeatsAuthor ? <div /> : <Author row={row} />}
          <div className="row-content">
            <ErrorBoundary>
              <RowContent {...props} />
              {!READ_ONLY && <AuthRequired recording={props.recording} row={row} />}
            </ErrorBoundary>
          </div>
          {(body.kind !== "content" || body.startsUnit) && <time className="mono">{formatOffset(row.time)}</time>}
        </>
      )}
    </div>
  );
});

function Author({ row: { body } }: { row: Row }) {
  if (body.kind !== "content") return <div className="row-author muted">{body.kind === "state" ? "Task" : ""}</div>;
  if (!body.startsUnit) return <div />;
  const name = body.unit.kind === "message" ? body.unit.author : "Artifact";
  const isUser = body.unit.kind === "message" && body.unit.role === "user";
  return (
    <div className={`row-author clip ${isUser ? "" : "row-author-agent"}`} title={name}>
      {name}
    </div>
  );
}

function RowContent({ recording, row, index, source, onShowSource, onSelect }: RowProps) {
  const { body } = row;
  if (body.kind === "state") return <StatePill state={body.state} />;
  if (body.kind === "problem") {
    if (READ_ONLY) return <ProblemView problem={body.problem} compact />;
    const actions = body.can_resend && <SendAgain recording={recording} position={row.position} />;
    return <Diagnosis problem={body.problem} address={body.address} compact actions={actions} />;
  }
  if (body.kind === "heading") return null;
  const shared = {
    recording,
    rowKey: `${recording} ${row.key}`,
    content: body,
    source,
    onShowSource: (on: boolean) => onShowSource(row.unitKey, on),
    onChooseFrame: (position: number) => onSelect({ ...row, position }, index),
  };
  if (body.unit.kind === "message") return <MessageContent {...shared} unit={body.unit} />;
  return <ArtifactContent {...shared} unit={body.unit} />;
}

function SendAgain({ recording, position }: { recording: RecordingId; position: number }) {
  const live = useView((view) => view.at === null);
  const [sending, startSending] = useTransition();
  if (!live) return null;
  return (
    <Button
      icon={RotateCw}
      title="The agent did not take the message, so it is safe to send it again"
      disabled={sending}
      onClick={() => startSending(() => backend.resend(recording, position).then(followConversation, reportFailure))}
    >
      Send again
    </Button>
  );
}

function TaskHeading({ recording, task, heading }: { recording: RecordingId; task: number | null; heading: Heading }) {
  const live = useView((view) => view.at === null && !READ_ONLY);
  return (
    <>
      {heading.caller && (
        <CornerDownRight className="heading-caller" role="img" aria-label={`Asked by ${heading.caller}`}>
          <title>{`Asked by ${heading.caller}`}</title>
        </CornerDownRight>
      )}
      {heading.state && <StatePill state={heading.state} />}
      <h3 className="clip" title={heading.title}>
        {heading.title}
      </h3>
      {heading.taskId && (
        <code className="heading-id" title={heading.taskId}>
          {shortId(heading.taskId)}
        </code>
      )}
      <span className="heading-agent clip" title={heading.agent}>
        {heading.agent}
      </span>
      <ConnectionMark connection={heading.connection} />
      <span className="heading-totals">
        {formatDuration(heading.duration)}
        <span> · {plural(heading.eventCount, "event")}</span>
      </span>
      {live && task !== null && heading.canCancel && (
        <Button onClick={() => backend.cancelTask(recording, task).catch(reportFailure)}>Cancel</Button>
      )}
      {/* Until the agent names a task there is nothing to cancel, but a call that hangs must have a way out. */}
      {live && task === null && CONNECTIONS[heading.connection].open && (
        <Button
          title="Stop listening to every call in this recording"
          onClick={() => backend.stop(recording, null).catch(reportFailure)}
        >
          Stop all
        </Button>
      )}
    </>
  );
}
