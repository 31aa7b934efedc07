import type { FlowMessage, FlowNode } from "../backend";
import { formatOffset } from "../widgets/format";
import { clamp } from "../widgets/listGeometry";
import type { Chart } from "./chart";
import { clipText, textWidth } from "./text";
import { messageTone, messageWords, nameOf } from "./words";

const ROW_HEIGHT = 32;
const TIME_WIDTH = 58;
const ARROW_Y = 24;
/** With less than this to a party, the names are slanted. */
const LEAST_LEVEL_PITCH = 88;
const LEAST_PITCH = 19;
const SLANTED_NAME = 112;
const SLANT_OVERHANG = 72;

export function sequenceChart(nodes: FlowNode[], room: number): Chart<FlowMessage> {
  const isSlanted = (room - TIME_WIDTH) / nodes.length < LEAST_LEVEL_PITCH;
  const margins = TIME_WIDTH + (isSlanted ? SLANT_OVERHANG : 0);
  const pitch = Math.max(LEAST_PITCH, (room - margins) / nodes.length);
  const width = Math.round(margins + pitch * nodes.length);
  const xOf = (node: number) => Math.round(TIME_WIDTH + pitch * (node + 0.5)) + 0.5;
  const headHeight = isSlanted ? 96 : 40;
  const lifelines = (from: number, to: number) => nodes.map((_, node) => `M${xOf(node)} ${from}V${to}`).join("");
  const rowLines = lifelines(0, ROW_HEIGHT);
  const wordsOf = (message: FlowMessage) => `${message.isGuess ? "inferred · " : ""}${messageWords(message)}`;

  const head = (
    <>
      <path className="flow-rule" d={lifelines(headHeight - 6, headHeight)} />
      {nodes.map(({ name, reached }, node) => {
        const box = Math.min(pitch - 6, textWidth(name, 12, 600) + 24);
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: the index is what names a node
          <g key={node} className="flow-node" data-reached={reached} transform={`translate(${xOf(node)} 0)`}>
            <title>{name}</title>
            {isSlanted ? (
              <text transform={`translate(2 ${headHeight - 9}) rotate(-45)`} fontSize={12} fontWeight={600}>
                {clipText(name, SLANTED_NAME, 12, 600)}
              </text>
            ) : (
              <>
                <rect x={-box / 2} y={8} width={box} height={26} rx={7} />
                <text y={25} textAnchor="middle" fontSize={12} fontWeight={600}>
                  {clipText(name, box - 6, 12, 600)}
                </text>
              </>
            )}
          </g>
        );
      })}
    </>
  );

  function drawRow(message: FlowMessage) {
    const [start, end] = [xOf(message.from), xOf(message.to)];
    const way = end > start ? 1 : -1;
    const line = start === end ? `M${start} ${ARROW_Y - 6}h14v6h-10` : `M${start} ${ARROW_Y}H${end - 4 * way}`;
    // Lifelines that stand close are hard to follow up to their names.
    const route = isSlanted ? `${nameOf(nodes, message.from)} → ${nameOf(nodes, message.to)}: ` : "";
    const longest = Math.min(width - TIME_WIDTH - 8, Math.max(Math.abs(end - start) - 16, 380));
    const words = clipText(route + wordsOf(message), longest, 12);
    const wordsX = clamp(Math.min(start, end) + 8, TIME_WIDTH, width - 4 - textWidth(words, 12));
    return (
      <g data-tone={messageTone(message)} data-guess={message.isGuess}>
        <path className="flow-rule" d={rowLines} />
        <text className="flow-faint" x={TIME_WIDTH - 8} y={ARROW_Y + 3} textAnchor="end" fontSize={11}>
          {formatOffset(message.at)}
        </text>
        <path className="flow-edge-line" d={line} />
        <circle className="flow-fill" cx={start} cy={start === end ? ARROW_Y - 6 : ARROW_Y} r={2.5} />
        <path className="flow-fill" d={`M${end} ${ARROW_Y}l${-8 * way} -4v8z`} />
        <text
          className={message.kind === "request" ? "flow-halo" : "flow-halo flow-fill"}
          x={wordsX}
          y={16}
          fontSize={12}
        >
          {words}
        </text>
      </g>
    );
  }

  return {
    width,
    headHeight,
    rowHeight: ROW_HEIGHT,
    head,
    drawRow,
    keyOf: ({ key }) => key,
    describe: (message) => `${nameOf(nodes, message.from)} to ${nameOf(nodes, message.to)}: ${wordsOf(message)}`,
  };
}
