import { Presentation } from "lucide-react";
import logo from "../../../icons/icon.svg";
import type { PageData, RecordingId } from "../backend";
import { Conversation } from "../conversation/Conversation";
import { FlowTab } from "../flow/FlowTab";
import { Inspector } from "../inspector/Inspector";
import { ThemeSwitch } from "../sidebar/ThemeSwitch";
import { pause } from "../timeline/playback";
import { TimelinePane } from "../timeline/TimelinePane";
import { Button } from "../widgets/Button";
import { showDialog } from "../widgets/DialogHost";
import { ErrorBoundary } from "../widgets/ErrorBoundary";
import { Tabs } from "../widgets/Tabs";
import { Resizable } from "../workbench/Resizable";
import { type Tab, useView } from "../workbench/view";
import { PagePresentation } from "./PagePresentation";
import "../workbench/Workbench.css";
import "./SharedPage.css";

const TABS: Tab[] = ["Conversation", "Flow"];

/** The window's panes, without what talks to agents. */
export function SharedPage({ recording, data }: { recording: RecordingId; data: PageData }) {
  const tab = useView((view) => view.tab);

  function present() {
    pause();
    showDialog(PagePresentation, { recording });
  }

  return (
    <main className="page workbench-main">
      <header className="page-header">
        <img src={logo} alt="A2A Lens" title="Recorded with A2A Lens" width={22} height={22} />
        <h1 className="clip" title={data.title}>
          {data.title}
        </h1>
        <span className="spacer" />
        <ThemeSwitch />
        {data.steps.length > 0 && (
          <Button variant="primary" icon={Presentation} title="Show what happened, a step at a time" onClick={present}>
            Present
          </Button>
        )}
      </header>
      <Tabs
        label="Views"
        variant="underlined"
        tabs={TABS}
        current={tab}
        onChoose={(tab) => useView.setState({ tab })}
      />
      <div className="workbench-panes">
        <div className="workbench-tab" role="tabpanel">
          <ErrorBoundary key={tab}>
            {tab === "Flow" ? <FlowTab recording={recording} /> : <Conversation recording={recording} />}
          </ErrorBoundary>
        </div>
        <Resizable pane="inspector">
          <Inspector recording={recording} withFrames={data.frames.length > 0} />
        </Resizable>
      </div>
      <TimelinePane recording={recording} />
    </main>
  );
}
