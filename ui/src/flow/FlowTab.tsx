import { ScanSearch } from "lucide-react";
import { type ComponentType, type ReactNode, useCallback, useState } from "react";
import { create } from "zustand";
import { backend, type FlowCall, type FlowNode, type RecordingId } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { Button } from "../widgets/Button";
import { EmptyState } from "../widgets/EmptyState";
import { formatDuration, plural } from "../widgets/format";
import { ProblemView } from "../widgets/ProblemView";
import { StatePill } from "../widgets/StatePill";
import { Tabs } from "../widgets/Tabs";
import { useView } from "../workbench/view";
import { FLOW_VIEWS, type FlowView, Sequence, Waterfall } from "./charts";
import { Graph, messagesUnderWay } from "./Graph";
import { selectCall, useSelectedCall } from "./selection";
import type { Stretch } from "./waterfallChart";
import { evidenceWords, nameOf } from "./words";
import "./FlowTab.css";

/** It outlasts a visit to another tab. */
const useFlowView = create<{ view: FlowView }>(() => ({ view: "Graph" }));

interface FlowTabProps {
  recording: RecordingId;
  /** Without it, nothing is exported. */
  ExportMenu?: ComponentType<{ recording: RecordingId; view: FlowView }>;
  /** Controls that lead to a flow of more than one hop. Without them, nothing is said of how to get one. */
  waysToCapture?: ReactNode;
}

export function FlowTab({ recording, ExportMenu, waysToCapture }: FlowTabProps) {
  const at = useView((view) => view.at);
  const selection = useView((view) => view.selection);
  const { view } = useFlowView();
  const [zoomedTo, zoomTo] = useState<Stretch | null>(null);
  const call = useSelectedCall(recording, at, selection);
  const { data: graph, problem } = useAnswer(
    useCallback(() => backend.flowGraph(recording, at), [recording, at]),
    recording,
  );

  if (problem) return <ProblemView problem={problem} />;
  if (!graph) return null;
  const { nodes, edges } = graph;
  if (nodes.length === 0) {
    return (
      <EmptyState title="No calls yet">
        <p>Each message to an agent is drawn here, with the calls that it leads to.</p>
        {waysToCapture && <Teaching>{waysToCapture}</Teaching>}
      </EmptyState>
    );
  }

  const selected = call && selection && { call: call.status.call, position: selection.position };
  const chart = { recording, at, nodes, selected, onSelect: selectCall };
  const agentCount = nodes.filter(({ kind }) => kind === "agent").length;
  const callCount = edges.reduce((sum, edge) => sum + edge.callCount, 0);
  return (
    <section className="flow" aria-label="Flow">
      <header className="flow-bar">
        <Tabs label="Diagrams" tabs={FLOW_VIEWS} current={view} onChoose={(view) => useFlowView.setState({ view })} />
        <span className="flow-counts spacer muted clip">
          {plural(agentCount, "agent")} · {plural(callCount, "call")}
        </span>
        {view === "Waterfall" && (
          <Button
            variant="quiet"
            icon={ScanSearch}
            aria-pressed={zoomedTo !== null}
            disabled={!call && !zoomedTo}
            title="Narrow the axis to the selected call"
            onClick={() => zoomTo(zoomedTo ? null : call)}
          >
            Zoom to call
          </Button>
        )}
        {ExportMenu && <ExportMenu recording={recording} view={view} />}
      </header>
      {view === "Graph" && (
        <Graph graph={graph} focus={call} messages={messagesUnderWay(graph)} onSelect={selectCall} />
      )}
      {view === "Sequence" && <Sequence {...chart} />}
      {view === "Waterfall" && <Waterfall {...chart} zoomedTo={zoomedTo} />}
      {waysToCapture && nodes.every(({ column }) => column < 2) && <Teaching>{waysToCapture}</Teaching>}
      <footer className="flow-call" aria-live="polite">
        {call ? (
          <CallDetail call={call} nodes={nodes} />
        ) : (
          "Select a call to see its times and what links it to its caller."
        )}
      </footer>
    </section>
  );
}

function Teaching({ children }: { children: ReactNode }) {
  return (
    <div className="flow-teaching">
      <p>
        <strong>A client sees only the first hop.</strong> To see the calls between agents, put a tap in front of each,
        or start them from A2A Lens. Their code stays as it is.
      </p>
      <div>{children}</div>
    </div>
  );
}

function CallDetail({ call, nodes }: { call: FlowCall; nodes: FlowNode[] }) {
  const { status, link, ownTime, waits } = call;
  const shares =
    waits.length > 0 && `: ${formatDuration(ownTime)} own, ${formatDuration(status.duration - ownTime)} waiting`;
  const evidence = link?.because ?? "Its caller is outside the recorded system.";
  return (
    <>
      <p>
        <strong className="clip">
          <bdi>{nameOf(nodes, call.from)}</bdi> → <bdi>{nameOf(nodes, call.to)}</bdi>
        </strong>
        <StatePill state={status.state} />
        <span className="clip">
          {formatDuration(status.duration)}
          {shares}
        </span>
      </p>
      <p title={evidence}>
        {link && <b>{evidenceWords(link)}</b>}
        <span className="clip">{evidence}</span>
      </p>
    </>
  );
}
