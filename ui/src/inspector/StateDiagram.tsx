import { memo } from "react";
import type { StateStep, TaskState } from "../backend";
import { STATE_TONES, stateWords } from "../widgets/StatePill";
import { CENTRES, DIAGRAM, NODE, route, transitionsOf } from "./diagramLayout";
import "./StateDiagram.css";

const STATES = Object.keys(CENTRES) as TaskState[];

export function StateDiagram({ path, onShowFrame }: { path: StateStep[]; onShowFrame: (position: number) => void }) {
  const states = path.map(({ state }) => state);
  const transitions = transitionsOf(states);
  return (
    <svg
      className="diagram"
      viewBox={`0 0 ${DIAGRAM.width} ${DIAGRAM.height}`}
      role="img"
      aria-label={`States: ${states.map(stateWords).join(", then ")}`}
    >
      <marker id="arrowhead" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0 8 4 0 8z" />
      </marker>
      {STATES.map((state) => {
        const visit = path.findLast((step) => step.state === state);
        if (state === "unknown" && !visit) return null;
        const { x, y } = CENTRES[state];
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: a shortcut; the timeline has a button for each state
          <g
            key={state}
            className="diagram-state"
            data-tone={STATE_TONES[state]}
            data-visit={visit ? (visit === path.at(-1) ? "current" : "past") : "never"}
            onClick={visit && (() => onShowFrame(visit.position))}
          >
            <rect x={x - NODE.width / 2} y={y - NODE.height / 2} {...NODE} rx={NODE.height / 2} />
            <text x={x} y={y}>
              {stateWords(state)}
            </text>
          </g>
        );
      })}
      {transitions.map(({ from, to, steps }) => (
        <Arrow
          key={`${from} ${to}`}
          from={from}
          to={to}
          hasReturn={transitions.some((other) => other.from === to && other.to === from)}
          label={steps.length > 2 ? `${steps[0]}…${steps.at(-1)}` : steps.join(",")}
        />
      ))}
    </svg>
  );
}

interface ArrowProps {
  from: TaskState;
  to: TaskState;
  hasReturn: boolean;
  label: string;
}

const Arrow = memo(function Arrow({ from, to, hasReturn, label }: ArrowProps) {
  const points = route(from, to, hasReturn);
  const middle = points[Math.floor(points.length * 0.42)];
  return (
    <g className="diagram-arrow">
      <polyline points={points.map(({ x, y }) => `${x},${y}`).join(" ")} markerEnd="url(#arrowhead)" />
      <text {...middle}>{label}</text>
    </g>
  );
});
