import type { ReactNode } from "react";
import { AddressBar } from "../address/AddressBar";
import type { RecordingId } from "../backend";
import { CardTab } from "../card/CardTab";
import { Compare } from "../compare/Compare";
import { Composer } from "../composer/Composer";
import { Conversation } from "../conversation/Conversation";
import { FindingCount } from "../findings/counts";
import { FindingsTab } from "../findings/FindingsTab";
import { WindowFlowTab } from "../flow/WindowFlowTab";
import { Inspector } from "../inspector/Inspector";
import { DropToOpen } from "../library/DropToOpen";
import { Library } from "../library/Library";
import { PresentButton } from "../present/presenting";
import { OriginBanner } from "../share/OriginBanner";
import { ShareMenu } from "../share/ShareMenu";
import { Sidebar } from "../sidebar/Sidebar";
import { TasksTab } from "../tasks/TasksTab";
import { NoteEditor } from "../timeline/NoteEditor";
import { TimelinePane } from "../timeline/TimelinePane";
import { Button } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { ErrorBoundary } from "../widgets/ErrorBoundary";
import { ProgressHost } from "../widgets/Progress";
import { Tabs } from "../widgets/Tabs";
import { WireTab } from "../wire/WireTab";
import { stopWaiting } from "./navigation";
import { Resizable } from "./Resizable";
import { TABS, type Tab, useView } from "./view";
import { Welcome } from "./Welcome";
import { useWindowActions } from "./windowActions";
import "./Workbench.css";

type Pane = (props: { recording: RecordingId }) => ReactNode;

const PANES: Record<Tab, Pane> = {
  Card: aboutAgent(CardTab),
  Conversation,
  Tasks: aboutAgent(TasksTab),
  Flow: WindowFlowTab,
  Wire: WireTab,
  Findings: FindingsTab,
};
/** These need the height. */
const WITHOUT_COMPOSER: Tab[] = ["Wire", "Findings"];

export function Workbench() {
  const recording = useView((view) => view.recording);
  const screen = useView((view) => view.screen);
  useWindowActions();
  return (
    <div className="workbench">
      <Resizable pane="sidebar">
        <ErrorBoundary>
          <Sidebar />
        </ErrorBoundary>
      </Resizable>
      <main className="workbench-main">
        <AddressBar>
          {recording !== null && screen === null && <PresentButton />}
          {recording !== null && screen === null && <ShareMenu recording={recording} />}
        </AddressBar>
        <ErrorBoundary key={screen?.kind}>
          {screen?.kind === "library" && <Library />}
          {screen?.kind === "compare" && <Compare left={screen.left} right={screen.right} />}
          {screen === null && <OpenRecording />}
        </ErrorBoundary>
      </main>
      <ProgressHost />
      <DropToOpen />
    </div>
  );
}

function OpenRecording() {
  const started = useView((view) => view.started);
  const recording = useView((view) => view.recording);
  const connecting = useView((view) => view.connecting);
  if (recording !== null) return <RecordingPanes key={recording} recording={recording} />;
  if (connecting !== null) return <Connecting to={connecting} />;
  return started && <Welcome />;
}

function RecordingPanes({ recording }: { recording: RecordingId }) {
  const tab = useView((view) => view.tab);
  const address = useView((view) => view.address);
  const connecting = useView((view) => view.connecting);
  const Pane = PANES[tab];
  return (
    <>
      <OriginBanner recording={recording} />
      <Tabs
        label="Views"
        variant="underlined"
        tabs={TABS}
        current={tab}
        badges={{ Findings: <FindingCount recording={recording} /> }}
        onChoose={(tab) => useView.setState({ tab })}
      />
      <div className="workbench-panes">
        {/* The composer leaves while connecting, so that nothing meant for the new agent goes to the old one. */}
        {connecting !== null ? (
          <Connecting to={connecting} />
        ) : (
          <div className="workbench-subject">
            <div className="workbench-tab" role="tabpanel" aria-label={tab}>
              <ErrorBoundary key={tab}>
                <Pane recording={recording} />
              </ErrorBoundary>
            </div>
            {address !== null && !WITHOUT_COMPOSER.includes(tab) && (
              <Composer key={address} recording={recording} address={address} />
            )}
          </div>
        )}
        <Resizable pane="inspector">
          <Inspector recording={recording} />
        </Resizable>
      </div>
      <Resizable pane="timeline">
        <ErrorBoundary>
          <TimelinePane recording={recording} NoteEditor={NoteEditor} />
        </ErrorBoundary>
      </Resizable>
    </>
  );
}

function aboutAgent(Shown: (props: { recording: RecordingId; address: string }) => ReactNode): Pane {
  return function AgentPane({ recording }) {
    const address = useView((view) => view.address);
    if (address === null) return <EmptyState title="This recording has no agent">Type an address above.</EmptyState>;
    return <Shown key={address} recording={recording} address={address} />;
  };
}

function Connecting({ to }: { to: string }) {
  return (
    <div className="workbench-connecting unless-quick" role="status">
      <EmptyState title={`Connecting to ${to}`}>
        <p>Looking for the agent card. You can type another address meanwhile.</p>
        <Button onClick={stopWaiting}>Stop waiting</Button>
      </EmptyState>
    </div>
  );
}
