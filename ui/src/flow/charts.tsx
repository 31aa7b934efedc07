// The two diagrams that are lists, each joined to its query.

import { useCallback, useMemo } from "react";
import { backend, type FlowCall, type FlowMessage, type FlowNode, type RecordingId, type Window } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { rowsOf } from "../widgets/paging";
import { ChartView } from "./ChartView";
import type { CallFrame } from "./selection";
import { sequenceChart } from "./sequenceChart";
import { type Stretch, waterfallChart } from "./waterfallChart";

export const FLOW_VIEWS = ["Graph", "Sequence", "Waterfall"] as const;
export type FlowView = (typeof FLOW_VIEWS)[number];

interface ChartProps {
  recording: RecordingId;
  at: number | null;
  nodes: FlowNode[];
  selected: Pick<CallFrame, "call" | "position"> | null;
  onSelect?: (frame: CallFrame) => void;
  scale?: number;
}

export function Sequence({ recording, at, nodes, selected, ...rest }: ChartProps) {
  const { call, position = 0 } = selected ?? {};
  const fetchPage = useCallback((window: Window) => backend.flowSequence(recording, at, window), [recording, at]);
  // The selected frame may lie between two of the call's arrows, or after the last.
  const askArrow = useCallback(async () => {
    let found: FlowMessage | undefined;
    if (call === undefined) return found;
    for await (const [message] of rowsOf(fetchPage)) {
      if (found && message.position > position) break;
      if (message.call === call) found = message;
    }
    return found;
  }, [fetchPage, call, position]);
  const arrowAt = useAnswer(askArrow).data?.position;
  const isSelected = useMemo(
    () => (arrowAt === undefined ? null : (row: FlowMessage) => row.call === call && row.position === arrowAt),
    [call, arrowAt],
  );
  return (
    <ChartView
      label="Sequence diagram"
      recording={recording}
      chartFor={(width) => sequenceChart(nodes, width)}
      fetchPage={fetchPage}
      isSelected={isSelected}
      isRelated={(row) => row.call === call}
      {...rest}
    />
  );
}

/** `zoomedTo` narrows the axis, which is otherwise that of the whole recording. */
export function Waterfall(props: ChartProps & { zoomedTo?: Stretch | null }) {
  const { recording, at, nodes, selected, onSelect, zoomedTo, scale } = props;
  const call = selected?.call;
  const ask = useCallback((window: Window) => backend.flowWaterfall(recording, at, window), [recording, at]);
  const fetchPage = useCallback(async (window: Window) => (await ask(window)).rows, [ask]);
  const { data: whole } = useAnswer(
    useCallback(() => ask({ first: 0, count: 0 }), [ask]),
    recording,
  );
  const isSelected = useMemo(() => (call === undefined ? null : (row: FlowCall) => row.status.call === call), [call]);
  return (
    <ChartView
      label="Waterfall diagram"
      recording={recording}
      chartFor={(width) => whole && waterfallChart(nodes, zoomedTo ?? whole, whole.start, width)}
      fetchPage={fetchPage}
      isSelected={isSelected}
      onSelect={onSelect && ((row) => onSelect(row.status))}
      scale={scale}
    />
  );
}
