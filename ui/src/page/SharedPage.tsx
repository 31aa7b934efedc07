import logo from "../../../icons/icon.svg";
import type { PageData, RecordingId } from "../backend";
import { Conversation } from "../conversation/Conversation";
import { Inspector } from "../inspector/Inspector";
import { ThemeSwitch } from "../sidebar/ThemeSwitch";
import { TimelinePane } from "../timeline/TimelinePane";
import { ErrorBoundary } from "../widgets/ErrorBoundary";
import "../workbench/Workbench.css";
import "./SharedPage.css";

/** The window's panes, without what talks to agents. */
export function SharedPage({ recording, data }: { recording: RecordingId; data: PageData }) {
  return (
    <main className="page workbench-main">
      <header className="page-header">
        <img src={logo} alt="A2A Lens" title="Recorded with A2A Lens" width={22} height={22} />
        <h1 className="clip" title={data.title}>
          {data.title}
        </h1>
        <span className="spacer" />
        <ThemeSwitch />
      </header>
      <div className="workbench-panes">
        <div className="workbench-tab" role="tabpanel">
          <ErrorBoundary>
            <Conversation recording={recording} />
          </ErrorBoundary>
        </div>
        <Inspector recording={recording} withFrames={data.frames.length > 0} />
      </div>
      <TimelinePane recording={recording} />
    </main>
  );
}
