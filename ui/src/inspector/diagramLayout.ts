// Where the states of a task are drawn, and how an arrow gets from any one to any other.
// An agent may make any transition, lawful or not, so arrows are routed and not drawn from a table.

import type { TaskState } from "../backend";

export interface Point {
  x: number;
  y: number;
}

export const DIAGRAM = { width: 340, height: 156 };
export const NODE = { width: 88, height: 24 };

export const CENTRES: Record<TaskState, Point> = {
  submitted: { x: 45, y: 32 },
  working: { x: 170, y: 32 },
  "auth-required": { x: 45, y: 98 },
  "input-required": { x: 170, y: 98 },
  unknown: { x: 108, y: 142 },
  completed: { x: 295, y: 32 },
  failed: { x: 295, y: 65 },
  canceled: { x: 295, y: 98 },
  rejected: { x: 295, y: 131 },
};

export interface Transition {
  from: TaskState;
  to: TaskState;
  /** When it was taken, counting from 1. */
  steps: number[];
}

export function transitionsOf(path: TaskState[]): Transition[] {
  const found = new Map<string, Transition>();
  path.forEach((to, step) => {
    const from = path[step - 1];
    if (!from) return;
    const transition = found.get(`${from} ${to}`) ?? { from, to, steps: [] };
    transition.steps.push(step);
    found.set(`${from} ${to}`, transition);
  });
  return [...found.values()];
}

const SAMPLES = 120;
const SHORTEST_ARROW = 20;
const BENDS = Array.from({ length: 26 }, (_, nth) => [nth * 7, nth * -7]).flat();
/** Enough to part an arrow from the one that comes back. */
const BEND_OF_PAIR = 24;

export function isWithin(state: TaskState, { x, y }: Point, margin: number): boolean {
  const centre = CENTRES[state];
  const beyondStraightPart = Math.max(0, Math.abs(x - centre.x) - (NODE.width - NODE.height) / 2);
  return Math.hypot(beyondStraightPart, y - centre.y) < NODE.height / 2 + margin;
}

/** The straightest curve that stays in the picture and crosses the fewest other states. */
export function route(from: TaskState, to: TaskState, hasReturn: boolean): Point[] {
  const others = (Object.keys(CENTRES) as TaskState[]).filter((state) => state !== from && state !== to);
  const isOutside = ({ x, y }: Point) => x < 0 || y < 0 || x > DIAGRAM.width || y > DIAGRAM.height;
  const isBlocked = (point: Point) => isOutside(point) || others.some((state) => isWithin(state, point, 2));
  let best = { points: [] as Point[], blocked: Infinity };
  for (const bend of BENDS) {
    const points = curve(from, to, bend + (hasReturn ? BEND_OF_PAIR : 0));
    const blocked = lengthOf(points) < SHORTEST_ARROW ? Infinity : points.filter(isBlocked).length;
    if (blocked < best.blocked) best = { points, blocked };
    if (blocked === 0) break;
  }
  return best.points;
}

/** The part of a quadratic curve between two centres that neither state covers. */
function curve(from: TaskState, to: TaskState, bend: number): Point[] {
  const spread = from === to ? 20 : 0;
  const start = { x: CENTRES[from].x - spread, y: CENTRES[from].y };
  const [dx, dy] = [CENTRES[to].x + spread - start.x, CENTRES[to].y - start.y];
  const distance = Math.hypot(dx, dy);
  return Array.from({ length: SAMPLES }, (_, nth) => {
    const along = nth / SAMPLES;
    const aside = (2 * along * (1 - along) * bend) / distance;
    return { x: start.x + along * dx - aside * dy, y: start.y + along * dy + aside * dx };
  }).filter((point) => !isWithin(from, point, 1) && !isWithin(to, point, 2));
}

function lengthOf(points: Point[]): number {
  return points.reduce((sum, { x, y }, nth) => {
    const before = points[nth - 1] ?? { x, y };
    return sum + Math.hypot(x - before.x, y - before.y);
  }, 0);
}
