// A diagram as a file that stands alone: whole, in the present theme, with its font inside.

import interUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { backend, type Problem, type RecordingId } from "../backend";
import { type FetchPage, rowsOf } from "../widgets/paging";
import { refusal } from "../widgets/refusal";
import type { Size } from "../widgets/useSize";
import type { Chart } from "./chart";
import type { FlowView } from "./charts";
import { GraphDrawing } from "./GraphDrawing";
import { layOut } from "./graphLayout";
import { sequenceChart } from "./sequenceChart";
import { waterfallChart } from "./waterfallChart";

const PADDING = 16;
const WATERFALL_WIDTH = 1100;
const PARTY_WIDTH = 150;
const PNG_SCALES = { best: 2, least: 0.5 };
/** What every webview's canvas can hold. */
const CANVAS = { side: 32_000, area: 64_000_000 };
/** All are inherited but for the last. */
const STYLES = [
  ...["fill", "fill-opacity", "font-family", "paint-order", "text-rendering"],
  ...["stroke", "stroke-dasharray", "stroke-linecap", "stroke-linejoin", "stroke-opacity", "stroke-width", "opacity"],
];

export interface Picture extends Size {
  svg: string;
}

type Drawing = Size & { content: ReactNode };

export async function pictureOf(recording: RecordingId, at: number | null, view: FlowView): Promise<Picture> {
  const [drawing, font] = await Promise.all([drawingOf(recording, at, view), dataUrlOf(interUrl)]);
  const [width, height] = [Math.ceil(drawing.width + 2 * PADDING), Math.ceil(drawing.height + 2 * PADDING)];
  const stage = document.body.appendChild(document.createElement("div"));
  stage.hidden = true;
  const root = createRoot(stage);
  try {
    flushSync(() =>
      root.render(
        <svg className="flow-drawing" width={width} height={height} viewBox={`0 0 ${width} ${height}`}>
          <title>{view}</title>
          <style>{`@font-face{font-family:"Inter Variable";font-weight:100 900;src:url(${font})}`}</style>
          <rect width={width} height={height} style={{ fill: "var(--surface)" }} />
          <g transform={`translate(${PADDING} ${PADDING})`}>{drawing.content}</g>
        </svg>,
      ),
    );
    return { width, height, svg: new XMLSerializer().serializeToString(styledCopy(stage.children[0] as Element)) };
  } finally {
    root.unmount();
    stage.remove();
  }
}

async function drawingOf(recording: RecordingId, shownAt: number | null, view: FlowView): Promise<Drawing> {
  // A live recording would grow between two pages.
  const at = shownAt ?? (await backend.overview(recording, null)).position;
  const graph = await backend.flowGraph(recording, at);
  if (view === "Graph") {
    const layout = layOut(graph, "roomy");
    return { ...layout, content: <GraphDrawing graph={graph} layout={layout} messages={[]} /> };
  }
  if (view === "Sequence") {
    const chart = sequenceChart(graph.nodes, PARTY_WIDTH * Math.max(4, graph.nodes.length + 1));
    return wholeChart(chart, (window) => backend.flowSequence(recording, at, window));
  }
  const whole = await backend.flowWaterfall(recording, at, { first: 0, count: 0 });
  const chart = waterfallChart(graph.nodes, whole, whole.start, WATERFALL_WIDTH);
  return wholeChart(chart, async (window) => (await backend.flowWaterfall(recording, at, window)).rows);
}

async function wholeChart<T>(chart: Chart<T>, fetchPage: FetchPage<T>): Promise<Drawing> {
  const topOf = (index: number) => chart.headHeight + index * chart.rowHeight;
  const rows = [];
  for await (const [row, index] of rowsOf(fetchPage)) {
    rows.push(
      <g key={index} transform={`translate(0 ${topOf(index)})`}>
        {chart.drawRow(row)}
      </g>,
    );
  }
  const content = (
    <>
      {chart.head}
      {rows}
    </>
  );
  return { width: chart.width, height: topOf(rows.length), content };
}

/** Drawing programs know no custom properties, so each style becomes an attribute with its plain value. */
function styledCopy(element: Element, inherited: Record<string, string> = {}): Element {
  const copy = element.cloneNode() as Element;
  for (const name of copy.getAttributeNames()) {
    if (/^(class|style|role|aria-.*|data-.*)$/.test(name)) copy.removeAttribute(name);
  }
  const computed = getComputedStyle(element);
  const styles = Object.fromEntries(STYLES.map((name) => [name, computed.getPropertyValue(name)]));
  for (const [name, value] of Object.entries(styles)) if (value !== inherited[name]) copy.setAttribute(name, value);
  for (const child of element.childNodes) {
    // XML cannot hold the control characters that an agent may have put in its name.
    const text = () => child.textContent?.replace(/(?!\n)[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ") ?? "";
    copy.append(child instanceof Element ? styledCopy(child, { ...styles, opacity: "1" }) : text());
  }
  return copy;
}

async function dataUrlOf(url: string): Promise<string> {
  const bytes = new Uint8Array(await (await fetch(url)).arrayBuffer());
  return `data:font/woff2;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

export async function pngOf({ svg, width, height }: Picture): Promise<Blob> {
  const scale = Math.min(PNG_SCALES.best, CANVAS.side / Math.max(width, height), (CANVAS.area / width / height) ** 0.5);
  if (scale < PNG_SCALES.least) throw tooLarge({ width, height });
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.floor(width * scale), Math.floor(height * scale)];
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((made) => canvas.toBlob(made, "image/png"));
  if (!png) throw tooLarge({ width, height });
  return png;
}

function tooLarge({ width, height }: Size): Problem {
  return refusal(
    "This diagram is too large for a PNG",
    `It is ${width} by ${height} pixels, and could not be read at a size that fits.`,
    "Export it as SVG, or move the timeline to an earlier point.",
  );
}
