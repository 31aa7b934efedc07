import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import type { CallStatus, FlowEdge, FlowGraph, FlowMessage, FlowNode } from "../backend";
import { formatCount, plural } from "../widgets/format";
import { STATE_TONES, stateWords } from "../widgets/StatePill";
import { type Box, type Curve, type GraphLayout, headingOn, pathOf, pointOn } from "./graphLayout";
import type { CallFrame } from "./selection";
import { clipText, textWidth } from "./text";
import { briefEvidence, evidenceWords, nameOf, statusWords } from "./words";
import "./diagrams.css";

const TRAVEL_MILLIS = 900;
const TRAVEL_KEYFRAMES = 16;
const TWO_LINES = 40;

export interface GraphMarks {
  /** The edge that stands out, and the node at its `to` end. */
  focus?: { from: number; to: number } | null;
  /** What is on its way. The first is named. */
  messages: FlowMessage[];
  /** Leaves out the evidence of a certain link, which means nothing to an audience. */
  isPlain?: boolean;
  onSelect?: (frame: CallFrame) => void;
}

/** The content of an `<svg>` of the layout's size. */
export function GraphDrawing({ graph, layout, ...marks }: GraphMarks & { graph: FlowGraph; layout: GraphLayout }) {
  const { focus, messages, isPlain, onSelect } = marks;
  const { nodes, edges } = graph;
  const placed = edges.map((edge, nth) => ({
    edge,
    curve: layout.curves[nth] as Curve,
    key: `${edge.from} ${edge.to}`,
  }));
  const isFocus = ({ from, to }: FlowEdge) => from === focus?.from && to === focus.to;
  const callerCounts = nodes.map((_, node) => edges.filter(({ to }) => to === node).length);
  return (
    <>
      {placed.map(({ edge, curve, key }) => (
        <g
          key={key}
          className="flow-edge"
          data-tone={isFocus(edge) ? "accent" : STATE_TONES[edge.latest.state]}
          data-focus={isFocus(edge)}
          data-guess={edge.link?.isGuess ?? false}
          {...pressable(edgeSummary(edge, nodes), edge.latest, onSelect)}
        >
          <title>{edgeSummary(edge, nodes)}</title>
          <path className="flow-edge-reach" d={pathOf(curve)} />
          <path className="flow-edge-line" d={pathOf(curve)} />
          <path
            className="flow-fill"
            d="M0 0l-7 -3.5v7z"
            transform={`translate(${curve[3].x} ${curve[3].y}) rotate(${headingOn(curve, 1)})`}
          />
        </g>
      ))}
      {placed.map(({ edge, curve, key }) => {
        // Curves that fan out are furthest apart at their ends, and those that meet are so before.
        const isAlone = callerCounts[edge.to] === 1;
        const { x, y } = isAlone ? { x: curve[3].x - 9, y: curve[3].y } : pointOn(curve, 0.5);
        const below = !layout.isCompact && curve[3].y >= curve[0].y;
        return (
          <text
            key={key}
            className="flow-edge-words flow-faint flow-halo"
            x={x}
            y={y + (below ? 22 : layout.isCompact ? -4 : -12)}
            fontSize={layout.isCompact ? 10 : 11}
            textAnchor={isAlone ? "end" : "middle"}
          >
            {edgeWords(edge, isPlain, layout.isCompact)}
          </text>
        );
      })}
      {nodes.map((node, index) => (
        <Node
          // biome-ignore lint/suspicious/noArrayIndexKey: the index is what names a node
          key={index}
          node={node}
          box={layout.boxes[index] as Box}
          isCompact={layout.isCompact}
          isFocus={index === focus?.to}
          onSelect={onSelect}
        />
      ))}
      {messages.map((message, nth) => {
        const { from, to } = endsOfCall(message);
        const curve = placed.find(({ edge }) => edge.from === from && edge.to === to)?.curve;
        // A request is a sentence, too long for the gap between two nodes.
        const isNamed = nth === 0 && !layout.isCompact && message.kind !== "request";
        return curve && <Traveller key={message.key} message={message} curve={curve} isNamed={isNamed} />;
      })}
    </>
  );
}

/** The caller and the agent that it called, whichever of them sent the message. */
export function endsOfCall({ kind, from, to }: FlowMessage): { from: number; to: number } {
  return kind === "request" ? { from, to } : { from: to, to: from };
}

function edgeWords({ link, callCount, guessCount }: FlowEdge, isPlain: boolean | undefined, isBrief: boolean): string {
  if (isPlain) return link?.isGuess ? "inferred" : "";
  const count = callCount > 1 && `×${formatCount(callCount)}`;
  const guesses = !link?.isGuess && guessCount > 0 && `(${formatCount(guessCount)} inferred)`;
  return [link && (isBrief ? briefEvidence : evidenceWords)(link), count, guesses].filter(Boolean).join(" ");
}

function edgeSummary({ from, to, link, callCount }: FlowEdge, nodes: FlowNode[]): string {
  const evidence = link ? ` (${evidenceWords(link)}). ${link.because}` : "";
  return `${nameOf(nodes, from)} to ${nameOf(nodes, to)}, ${plural(callCount, "call")}${evidence}`;
}

function pressable(label: string, status: CallStatus | null, onSelect: GraphMarks["onSelect"]) {
  if (!status || !onSelect) return { role: "img", "aria-label": label };
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (status) onSelect?.(status);
  }
  return { role: "button", "aria-label": label, tabIndex: 0, onClick: () => onSelect(status), onKeyDown };
}

interface NodeProps extends Pick<GraphMarks, "onSelect"> {
  node: FlowNode;
  box: Box;
  isCompact: boolean;
  isFocus: boolean;
}

function Node({ node, box, isCompact, isFocus, onSelect }: NodeProps) {
  const { kind, name, latest, activeCount } = node;
  const { width, height } = box;
  const status = nodeStatus(node);
  const brief = latest ? stateWords(latest.state) : "";
  const about = [name, node.description, node.address, node.interface, latest && plural(node.callCount, "call")];
  const subtitle = node.description ?? node.address ?? "";
  const isBare = kind !== "agent";
  return (
    <g
      className="flow-node"
      transform={`translate(${box.x} ${box.y})`}
      data-tone={latest ? STATE_TONES[latest.state] : "grey"}
      data-state={latest?.state}
      data-reached={node.reached}
      data-focus={isFocus}
      {...pressable(isBare ? name : `${name}: ${(isCompact && brief) || status}. ${subtitle}`, latest, onSelect)}
    >
      <title>{about.filter(Boolean).join("\n")}</title>
      <rect width={width} height={height} rx={kind === "you" ? height / 2 : isCompact ? 7 : 13} />
      {/* The spaces between the lines keep their words apart for assistive technology. */}
      {isBare ? (
        <text x={width / 2} y={height / 2 + 5} textAnchor="middle" fontSize={14} fontWeight={600}>
          {clipText(name, width - 16, 14, 600)}
        </text>
      ) : isCompact ? (
        <>
          <text x={9} y={17} fontSize={13} fontWeight={600}>
            {clipText(name, width - 26 - textWidth(brief, 12), 13, 600)}
          </text>{" "}
          <text className="flow-fill" x={width - 9} y={17} textAnchor="end" fontSize={12}>
            {brief}
          </text>{" "}
          {height >= TWO_LINES && (
            <text className="flow-faint" x={9} y={33} fontSize={11}>
              {clipText(subtitle, width - 18, 11)}
            </text>
          )}
        </>
      ) : (
        <>
          <text x={14} y={27} fontSize={15} fontWeight={600}>
            {clipText(name, width - 28, 15, 600)}
          </text>{" "}
          <circle className={activeCount > 0 ? "flow-fill flow-busy" : "flow-fill"} cx={18} cy={67} r={4} />
          <text className="flow-fill" x={28} y={71} fontSize={12.5}>
            {clipText(status, width - 36, 12.5)}
          </text>{" "}
          <text className="flow-faint" x={14} y={46} fontSize={11}>
            {clipText(subtitle, width - 24, 11)}
          </text>
        </>
      )}
    </g>
  );
}

function nodeStatus({ latest, activeCount, reached }: FlowNode): string {
  if (!latest) return reached ? "calls others" : "not called yet";
  return activeCount > 1 ? `${stateWords(latest.state)} · ${plural(activeCount, "call")}` : statusWords(latest);
}

/** It sets out from its sender and rests midway, pointing on, so that a still picture shows it too. */
function Traveller({ message, curve, isNamed }: { message: FlowMessage; curve: Curve; isNamed: boolean }) {
  const element = useRef<SVGGElement>(null);
  const firstCurve = useRef(curve);
  const isRequest = message.kind === "request";

  useLayoutEffect(() => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const keyframes = Array.from({ length: TRAVEL_KEYFRAMES + 1 }, (_, nth) => {
      const gone = nth / TRAVEL_KEYFRAMES / 2;
      const { x, y } = pointOn(firstCurve.current, isRequest ? gone : 1 - gone);
      return { transform: `translate(${x}px, ${y}px)` };
    });
    element.current?.animate(keyframes, { duration: TRAVEL_MILLIS, easing: "ease-out" });
  }, [isRequest]);

  const { x, y } = pointOn(curve, 0.5);
  return (
    <g ref={element} className="flow-traveller" data-tone="accent" transform={`translate(${x} ${y})`}>
      <circle className="flow-fill" r={13} fillOpacity={0.2} />
      <circle className="flow-fill" r={8} />
      <path d="M-1.5 -3.5l3.5 3.5l-3.5 3.5" transform={`rotate(${headingOn(curve, 0.5) + (isRequest ? 0 : 180)})`} />
      {isNamed && (
        <text className="flow-halo" y={curve[3].y > curve[0].y ? 27 : -19} textAnchor="middle" fontSize={11}>
          {clipText(message.state ? stateWords(message.state) : message.label, 96, 11)}
        </text>
      )}
    </g>
  );
}
