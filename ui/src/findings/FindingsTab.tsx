import type { RecordingId } from "../backend";
import { CheckButton } from "../check/CheckDialog";
import { Verdicts } from "../check/Verdicts";
import { ProblemView } from "../widgets/ProblemView";
import { Tabs } from "../widgets/Tabs";
import { useRemembered } from "../widgets/useRemembered";
import { useOverview } from "../workbench/answers";
import { useView } from "../workbench/view";
import { countWords } from "./counts";
import { FindingGroups } from "./FindingGroups";
import "./FindingsTab.css";

const VIEWS = ["Verdicts", "By rule"] as const;

export function FindingsTab({ recording }: { recording: RecordingId }) {
  const address = useView((view) => view.address);
  const [shown, setShown] = useRemembered<(typeof VIEWS)[number]>(`findings view ${recording}`, "Verdicts");
  const { data: overview, problem } = useOverview(recording);
  if (!overview) return problem && <ProblemView problem={problem} />;

  return (
    <section className="findings" aria-label="Findings">
      <header className="findings-header">
        {overview.hasCheck && <Tabs label="Show the check" tabs={VIEWS} current={shown} onChoose={setShown} />}
        <span className="muted clip spacer">{countWords(overview)}</span>
        {address !== null && <CheckButton address={address} />}
      </header>
      {overview.hasCheck && shown === "Verdicts" ? (
        <Verdicts recording={recording} isRunning={overview.live} />
      ) : (
        <FindingGroups recording={recording} overview={overview} />
      )}
    </section>
  );
}
