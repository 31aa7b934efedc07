import { CircleCheck, CircleDashed, CircleHelp, CircleX, type LucideIcon, Square } from "lucide-react";
import { useCallback, useState } from "react";
import { backend, type RecordingId, type Verdict, type VerdictResult } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { walkButtons } from "../findings/walkButtons";
import { Button } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { Checkbox } from "../widgets/fields";
import { reportFailure } from "../widgets/Notices";
import { ProblemView } from "../widgets/ProblemView";
import { showFrameAlone, useView } from "../workbench/view";
import "./Check.css";

const RESULTS: Record<VerdictResult, { tone: string; Icon: LucideIcon }> = {
  failed: { tone: "red", Icon: CircleX },
  inconclusive: { tone: "amber", Icon: CircleHelp },
  passed: { tone: "green", Icon: CircleCheck },
  running: { tone: "blue", Icon: CircleDashed },
};

/** A few dozen for each interface, so all of them are drawn. */
export function Verdicts({ recording, isRunning }: { recording: RecordingId; isRunning: boolean }) {
  const at = useView((view) => view.at);
  const [hidesPassed, setHidesPassed] = useState(false);
  const ask = useCallback(() => backend.verdicts(recording, at), [recording, at]);
  const { data: verdicts, problem } = useAnswer(ask, recording);
  if (!verdicts) return problem && <ProblemView problem={problem} />;

  const interfaces = [...new Set(verdicts.map((verdict) => verdict.interface))];
  const canStop = isRunning && at === null;
  return (
    <>
      <div className="findings-header verdicts-summary">
        <span role="status">{canStop ? "Checking…" : <Tally verdicts={verdicts} />}</span>
        {canStop && (
          <Button icon={Square} onClick={() => backend.stop(recording, null).catch(reportFailure)}>
            Stop
          </Button>
        )}
        <span className="spacer" />
        <Checkbox label="Hide what passed" checked={hidesPassed} onChange={setHidesPassed} />
      </div>
      {verdicts.length === 0 && <EmptyState title="No verdicts yet" />}
      <ul className="findings-list" aria-label="Verdicts" hidden={verdicts.length === 0} onKeyDown={walkButtons}>
        {interfaces.map((name) => {
          const own = verdicts.filter((verdict) => verdict.interface === name);
          return (
            <li key={name} className="verdict-group">
              <header>
                <h2 className="clip">{name}</h2>
                <Tally verdicts={own} />
              </header>
              {own.map(
                (verdict, nth) =>
                  // biome-ignore lint/suspicious/noArrayIndexKey: a title may be repeated, and the evidence moves while a call runs
                  !(hidesPassed && verdict.result === "passed") && <VerdictRow key={nth} verdict={verdict} />,
              )}
            </li>
          );
        })}
      </ul>
    </>
  );
}

function Tally({ verdicts }: { verdicts: Verdict[] }) {
  return (
    <span className="verdict-tally">
      {Object.entries(RESULTS).map(([result, { tone }]) => {
        const count = verdicts.filter((verdict) => verdict.result === result).length;
        return (
          count > 0 && (
            <span key={result} data-tone={tone}>
              {count} {result}{" "}
            </span>
          )
        );
      })}
    </span>
  );
}

function VerdictRow({ verdict: { title, result, detail, position } }: { verdict: Verdict }) {
  const isSelected = useView((view) => view.selection?.position === position);
  const { tone, Icon } = RESULTS[result];
  return (
    <button
      type="button"
      className="verdict"
      data-tone={tone}
      data-result={result}
      aria-current={isSelected}
      onClick={() => showFrameAlone(position, "gravest")}
    >
      <Icon aria-hidden />
      <span>{title}</span>
      <span className="verdict-result">{result}</span>
      {detail && (
        <span className={result === "passed" ? "verdict-detail clip" : "verdict-detail"} title={detail}>
          {detail}
        </span>
      )}
    </button>
  );
}
