import { useEffect, useMemo, useRef } from "react";
import type { FlowGraph, FlowMessage } from "../backend";
import { fitWhole, useZoom } from "../parts/zoom/useZoom";
import { ZoomControls } from "../parts/zoom/ZoomControls";
import { clamp } from "../widgets/listGeometry";
import type { Size } from "../widgets/useSize";
import { useSize } from "../widgets/useSize";
import { GraphDrawing, type GraphMarks } from "./GraphDrawing";
import { layOut } from "./graphLayout";

/** Fitting stops here, and the rest is scrolled to. */
const LEAST_READABLE_SCALE = 0.62;
/** The small print of a node cannot be read below this. */
const LEAST_ROOMY_SCALE = 0.82;

interface GraphProps extends GraphMarks {
  graph: FlowGraph;
  /** How far fitting may enlarge it. */
  greatestScale?: number;
}

export function Graph({ graph, greatestScale = 1.15, ...marks }: GraphProps) {
  const [room, attachRoom] = useSize();
  const svg = useRef<SVGSVGElement>(null);
  const layout = useMemo(() => room && layoutFor(graph, room), [graph, room]);
  const zoom = useZoom(layout, (content, room) => clamp(fitWhole(content, room), LEAST_READABLE_SCALE, greatestScale));
  const focused = zoom.scale === null ? undefined : marks.focus?.to;

  useEffect(() => {
    if (focused === undefined) return;
    svg.current
      ?.querySelector('.flow-node[data-focus="true"]')
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [focused]);

  return (
    <div ref={attachRoom} className="flow-graph">
      <div ref={zoom.attach} className="zoom-pane">
        {layout && zoom.scale && (
          // biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset
          <svg
            ref={svg}
            className="flow-drawing"
            role="group"
            aria-label="Agent graph"
            width={Math.floor(layout.width * zoom.scale)}
            height={Math.floor(layout.height * zoom.scale)}
            viewBox={`0 0 ${layout.width} ${layout.height}`}
          >
            <GraphDrawing graph={graph} layout={layout} {...marks} />
          </svg>
        )}
      </div>
      {(!marks.isPlain || layout?.isCompact) && <ZoomControls zoom={zoom} />}
    </div>
  );
}

function layoutFor(graph: FlowGraph, room: Size) {
  // Compact nodes save height and no width.
  const described = [layOut(graph, "roomy"), layOut(graph, "twoLines")];
  return described.find(({ height }) => room.height / height >= LEAST_ROOMY_SCALE) ?? layOut(graph, "oneLine");
}

/** The latest message of all, then the latest on every other edge that has a call going on. */
export function messagesUnderWay({ edges }: FlowGraph): FlowMessage[] {
  return [...edges]
    .sort((own, other) => other.lastMessage.position - own.lastMessage.position)
    .filter(({ latest }, nth) => nth === 0 || latest.isActive)
    .map(({ lastMessage }) => lastMessage);
}
