// How a row came to be as it is: the messages of a run, and the chunks and revisions of an artifact.

import { useCallback } from "react";
import { type ArtifactChange, backend, type RecordingId, type Window } from "../backend";
import { openEnlarged } from "../parts";
import { Button } from "../widgets/Button";
import { SEVERITY_TONES } from "../widgets/Findings";
import { useView } from "../workbench/view";
import { FrameList } from "./FrameList";

interface HistoryProps {
  recording: RecordingId;
  onChoose: (position: number) => void;
}

export function RunMessages({ run, ...props }: HistoryProps & { run: number }) {
  const { recording } = props;
  const at = useView((view) => view.at);
  const fetchPage = useCallback(
    (window: Window) => backend.runMessages(recording, at, run, window),
    [recording, at, run],
  );
  return (
    <FrameList
      {...props}
      label="Progress messages"
      fetchPage={fetchPage}
      describe={({ preview, severity }) => (
        <div className="frame-line">
          <Preview text={preview} />
          {severity && (
            <span data-tone={SEVERITY_TONES[severity]} className="frame-line-kind">
              {severity}
            </span>
          )}
        </div>
      )}
    />
  );
}

export function ArtifactChanges({ artifact, ...props }: HistoryProps & { artifact: number }) {
  const { recording } = props;
  const at = useView((view) => view.at);
  const fetchPage = useCallback(
    (window: Window) => backend.artifactChanges(recording, at, artifact, window),
    [recording, at, artifact],
  );
  return (
    <FrameList
      {...props}
      label="Chunks and revisions"
      fetchPage={fetchPage}
      lineCount={({ removed }) => (removed ? 2 : 1)}
      describe={(change) => <Change recording={recording} change={change} />}
    />
  );
}

function Change({
  recording,
  change: { kind, added, removed, isLast },
}: {
  recording: RecordingId;
  change: ArtifactChange;
}) {
  return (
    <>
      <div className="frame-line">
        <span className="frame-line-kind" data-tone={kind === "replaces" ? "amber" : undefined}>
          {kind}
        </span>
        <Preview text={added} />
        {isLast && <span className="muted">last chunk</span>}
      </div>
      {removed && (
        <div className="frame-line">
          <span className="frame-line-kind">removes</span>
          <del className="clip spacer" title={removed[0]}>
            {removed[0]}
          </del>
          <Button
            variant="quiet"
            title="The whole text before this replacement"
            onClick={() => openEnlarged({ recording, part: removed[1] })}
          >
            Before
          </Button>
        </div>
      )}
    </>
  );
}

function Preview({ text }: { text: string }) {
  return (
    <span className="clip spacer" title={text}>
      {text}
    </span>
  );
}
