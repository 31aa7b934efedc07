import { Columns2, Radio, Webhook } from "lucide-react";
import { useCallback } from "react";
import { backend, READ_ONLY, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { compareWithStored } from "../compare/AccountsDialog";
import { PushConfigsDialog } from "../push/PushConfigsDialog";
import { Button } from "../widgets/Button";
import { showDialog } from "../widgets/DialogHost";
import { formatDuration, shortId } from "../widgets/format";
import { reportFailure } from "../widgets/Notices";
import { ProblemView } from "../widgets/ProblemView";
import { CONNECTIONS, ConnectionMark, STATE_TONES, stateWords } from "../widgets/StatePill";
import { select, useView } from "../workbench/view";
import { StateDiagram } from "./StateDiagram";

export function TaskPanel({ recording, task }: { recording: RecordingId; task: number }) {
  const at = useView((view) => view.at);
  const askTask = useCallback(
    async () => ({ view: await backend.task(recording, at, task), canAct: at === null && !READ_ONLY }),
    [recording, at, task],
  );
  const { data, problem } = useAnswer(askTask, recording);
  if (!data?.view) return problem && <ProblemView problem={problem} />;

  const { view, canAct } = data;
  // The actions name the task that is drawn, which for a moment may not be the one that was asked for.
  const act = (action: typeof backend.cancelTask) => () => action(recording, view.task).catch(reportFailure);
  return (
    <section className="inspector-task" aria-label="Task">
      <header className="inspector-heading">
        <h2 className="caption">Task</h2>
        <code className="clip" title={`Task ${view.id}\nContext ${view.contextId ?? "none"}`}>
          {shortId(view.id)}
        </code>
        <span className="spacer" />
        {canAct && (
          <>
            {view.canCancel && (
              <Button variant="quiet" title="Ask the agent to cancel the task" onClick={act(backend.cancelTask)}>
                Cancel
              </Button>
            )}
            {CONNECTIONS[view.connection].open ? (
              <Button variant="quiet" title="Close the connection; the agent is not told" onClick={act(backend.stop)}>
                Stop listening
              </Button>
            ) : (
              <Button variant="quiet" title="Get the task from the agent again" onClick={act(backend.refreshTask)}>
                Refresh
              </Button>
            )}
          </>
        )}
      </header>
      <p className="inspector-name" title={`${view.title}\n${view.agent}`}>
        <strong className="clip">{view.title}</strong>
        <span className="clip muted">{view.agent}</span>
      </p>
      <StateDiagram path={view.path} onShowFrame={(position) => select({ task: view.task, position })} />
      <div className="inspector-times">
        {view.timeInState.map(({ state, duration }) => (
          <span key={state}>
            <span className="dot" data-tone={STATE_TONES[state]} />
            {stateWords(state)} <b>{formatDuration(duration)}</b>
          </span>
        ))}
        {view.firstChunkAfter !== null && (
          <span>
            first chunk after <b>{formatDuration(view.firstChunkAfter)}</b>
          </span>
        )}
      </div>
      <p className="inspector-connection">
        <ConnectionMark connection={view.connection} /> {view.connectionDetail}
      </p>
      {canAct && (
        <div className="inspector-actions">
          <Button
            variant="quiet"
            icon={Columns2}
            title="Set what was streamed or pushed beside what the agent returns for the task"
            onClick={() => compareWithStored(recording, view.task).catch(reportFailure)}
          >
            Compare with the stored task
          </Button>
          {view.canSubscribe && (
            <Button
              variant="quiet"
              icon={Radio}
              title="Follow the task by a new stream"
              onClick={act(backend.subscribeTask)}
            >
              Subscribe
            </Button>
          )}
          {view.hasPush && (
            <Button
              variant="quiet"
              icon={Webhook}
              title="Where the agent sends notifications of the task"
              onClick={() => showDialog(PushConfigsDialog, { recording, task: view.task, taskId: view.id })}
            >
              Push configs…
            </Button>
          )}
        </div>
      )}
    </section>
  );
}
