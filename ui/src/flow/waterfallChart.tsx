import type { FlowCall, FlowNode, Millis } from "../backend";
import { formatCount, formatDuration } from "../widgets/format";
import { clamp } from "../widgets/listGeometry";
import { STATE_TONES } from "../widgets/StatePill";
import type { Chart } from "./chart";
import { clipText, textWidth } from "./text";
import { briefEvidence, evidenceWords, nameOf, statusWords } from "./words";

const ROW_HEIGHT = 38;
const HEAD_HEIGHT = 30;
const STATUS_WIDTH = 146;
const INDENT = 12;
const DEEPEST_INDENT = 6;
const TICK_PITCH = 72;

export interface Stretch {
  start: Millis;
  end: Millis;
}

/** `origin` is the time from which the ticks count. */
export function waterfallChart(nodes: FlowNode[], shown: Stretch, origin: Millis, room: number): Chart<FlowCall> {
  const width = Math.max(room, 480);
  const [left, right] = [Math.round(clamp(width * 0.34, 196, 320)), width - STATUS_WIDTH];
  const length = Math.max(shown.end - shown.start, 0.01);
  const xOf = (time: Millis) => left + (right - left) * clamp((time - shown.start) / length, 0, 1);
  const step = roundStep((length * TICK_PITCH) / (right - left));
  const ticks: Millis[] = [];
  for (let nth = Math.ceil((shown.start - origin) / step); origin + nth * step <= shown.end; nth++)
    ticks.push(nth * step);
  const grid = (from: number, to: number) =>
    ticks.map((tick) => `M${Math.round(xOf(origin + tick)) + 0.5} ${from}V${to}`).join("");
  const rowGrid = grid(0, ROW_HEIGHT);

  const head = (
    <g data-tone="grey" fontSize={11}>
      <rect className="flow-fill" x={12} y={10} width={16} height={10} rx={2} />
      <text className="flow-faint" x={33} y={19}>
        own time
      </text>
      <rect className="flow-fill flow-wait" x={94} y={10} width={16} height={10} rx={2} />
      <text className="flow-faint" x={115} y={19}>
        waiting
      </text>
      <path className="flow-rule" d={`${grid(HEAD_HEIGHT - 6, HEAD_HEIGHT)}M0 ${HEAD_HEIGHT - 0.5}H${width}`} />
      {ticks.map((tick) => (
        <text key={tick} className="flow-faint" x={xOf(origin + tick)} y={19} textAnchor="middle">
          {tickWords(tick, step)}
        </text>
      ))}
    </g>
  );

  function drawRow(call: FlowCall) {
    const { status, depth, link, start, end, waits } = call;
    const indent = 12 + INDENT * Math.min(depth, DEEPEST_INDENT);
    const evidence = link ? briefEvidence(link) : "";
    const bar = ([from, to]: [Millis, Millis], className: string, leastWidth: number) =>
      to >= shown.start &&
      from <= shown.end && (
        <rect
          key={`${className} ${from} ${to}`}
          className={className}
          x={xOf(from)}
          y={12}
          width={Math.max(leastWidth, xOf(to) - xOf(from))}
          height={14}
        />
      );
    const own = [start, ...waits.map(([, to]) => to)].map((from, nth): [Millis, Millis] => [
      from,
      waits[nth]?.[0] ?? end,
    ]);
    return (
      <g data-tone={STATE_TONES[status.state]} data-guess={link?.isGuess ?? false}>
        <path className="flow-rule" d={rowGrid} />
        {link && <path className="flow-branch" d={`M${indent - 9.5} 3v9.5h6`} />}
        <text x={indent} y={16} fontSize={12.5} fontWeight={600}>
          {clipText(nameOf(nodes, call.to), left - indent - 18 - textWidth(evidence, 11), 12.5, 600)}
        </text>
        <text className="flow-faint" x={left - 10} y={16} textAnchor="end" fontSize={11}>
          {evidence}
        </text>
        <text className="flow-faint" x={indent} y={31} fontSize={11}>
          {clipText(call.title, left - indent - 10, 11)}
        </text>
        {waits.map((wait) => bar(wait, "flow-fill flow-wait", 0))}
        {own.map((stretch) => bar(stretch, "flow-fill flow-own", waits.length === 0 ? 2 : 0))}
        <text className="flow-fill" x={width - 4} y={16} textAnchor="end" fontSize={12}>
          {statusWords(status)}
        </text>
        <text className="flow-faint" x={width - 4} y={31} textAnchor="end" fontSize={11}>
          {waits.length > 0 && `own time ${formatDuration(call.ownTime)}`}
        </text>
      </g>
    );
  }

  return {
    width,
    headHeight: HEAD_HEIGHT,
    rowHeight: ROW_HEIGHT,
    head,
    drawRow,
    keyOf: ({ status }) => status.call,
    describe: ({ from, to, title, status, ownTime, link }) =>
      `${nameOf(nodes, from)} to ${nameOf(nodes, to)}: ${title} (${statusWords(status)}, own time ${formatDuration(ownTime)}${link ? `, ${evidenceWords(link)}` : ""})`,
  };
}

/** The least of 1, 2, 5, 10, 20 and so on that is no less. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** With as many digits as tell it from its neighbours. */
function tickWords(tick: Millis, step: Millis): string {
  if (step < 100) return `${formatCount(Math.abs(tick))} ms`;
  return `${formatCount(Math.abs(tick) / 1000)} s`;
}
