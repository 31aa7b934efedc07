// Turns the columns and rows that the backend gives into boxes and curves.

import type { FlowEdge, FlowGraph, NodeKind } from "../backend";
import type { Size } from "../widgets/useSize";

export interface Point {
  x: number;
  y: number;
}

export type Box = Point & Size;

/** A cubic Bézier curve, from the caller to the agent that it called. */
export type Curve = [Point, Point, Point, Point];

export interface GraphLayout extends Size {
  /** One or two lines to a node, for a graph that would otherwise be too small to read. */
  isCompact: boolean;
  boxes: Box[];
  curves: Curve[];
}

const ROOMY = { width: 188, you: 76, program: 128, height: 88, columnGap: 104, rowGap: 36 };
const COMPACT = { width: 204, you: 52, program: 88, height: 24, columnGap: 84, rowGap: 4 };
const DENSITIES = { roomy: ROOMY, twoLines: { ...COMPACT, height: 40, rowGap: 6 }, oneLine: COMPACT };
const MARGIN = 8;
/** How far a curve stands out from the boxes that it goes round. */
const BOW = 56;

export function layOut({ nodes, edges }: FlowGraph, density: keyof typeof DENSITIES): GraphLayout {
  const isCompact = density !== "roomy";
  const { width, you, program, height, columnGap, rowGap } = DENSITIES[density];
  const widthOf = (kind: NodeKind) => ({ you, program, agent: width })[kind];
  const firstWidth = Math.max(0, ...nodes.filter(({ column }) => column === 0).map(({ kind }) => widthOf(kind)));
  const boxes = nodes.map(({ kind, column, row }): Box => {
    const size = { width: widthOf(kind), height: kind === "you" ? Math.min(you, height) : height };
    const right = firstWidth + column * (width + columnGap);
    return {
      ...size,
      x: MARGIN + right - size.width,
      y: MARGIN + (row * (height + rowGap) + height - size.height) / 2,
    };
  });
  const curves = edges.map((edge) => curveOf(edge, boxes, columnGap, isCompact));
  const extremes = [
    ...boxes.map(({ x, y, width, height }) => ({ x: x + width, y: y + height })),
    ...curves.map((curve) => pointOn(curve, 0.5)).map(({ x, y }) => ({ x: x + BOW, y: y + 2 * MARGIN })),
  ];
  return {
    isCompact,
    boxes,
    curves,
    width: extremes.reduce((most, { x }) => Math.max(most, x), 0) + MARGIN,
    height: extremes.reduce((most, { y }) => Math.max(most, y), 0) + MARGIN,
  };
}

function curveOf(edge: FlowEdge, boxes: Box[], columnGap: number, isCompact: boolean): Curve {
  const [from, to] = [boxes[edge.from], boxes[edge.to]] as [Box, Box];
  const right = (box: Box, down = 0.5) => ({ x: box.x + box.width, y: box.y + box.height * down });
  const left = (box: Box, down = 0.5) => ({ x: box.x, y: box.y + box.height * down });
  const between = (start: Point, out: number, end: Point, back: number, sag = 0): Curve => [
    start,
    { x: start.x + out, y: start.y + sag },
    { x: end.x + back, y: end.y + sag },
    end,
  ];
  // A curve that passes a column on its own row dips under the box there.
  const sagOver = (gap: number) => (gap > columnGap && Math.abs(from.y - to.y) < from.height ? from.height + 16 : 0);
  const [ahead, behind] = [to.x - from.x - from.width, from.x - to.x - to.width];
  // Close rows turn early, which leaves each a level stretch for its words.
  const [out, back] = isCompact ? [0.3 * columnGap, -1.2 * columnGap] : [columnGap / 2, -columnGap / 2];
  if (ahead > 0) return between(right(from), out, left(to), back, sagOver(ahead));
  if (behind > 0) return between(left(from, 0.85), -BOW, right(to, 0.85), BOW, sagOver(behind) || 24);
  return between(right(from, 0.25), BOW, right(to, 0.75), BOW);
}

export function pointOn([start, out, back, end]: Curve, t: number): Point {
  const along = (axis: keyof Point) =>
    (1 - t) ** 3 * start[axis] + 3 * t * (1 - t) * ((1 - t) * out[axis] + t * back[axis]) + t ** 3 * end[axis];
  return { x: along("x"), y: along("y") };
}

/** In degrees, of one who goes from the caller to the agent. */
export function headingOn(curve: Curve, t: number): number {
  const [before, after] = [pointOn(curve, t - 0.01), pointOn(curve, t + 0.01)];
  return (Math.atan2(after.y - before.y, after.x - before.x) * 180) / Math.PI;
}

export function pathOf([start, ...rest]: Curve): string {
  return `M${start.x} ${start.y}C${rest.map(({ x, y }) => `${x} ${y}`).join(" ")}`;
}
