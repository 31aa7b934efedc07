import { useLayoutEffect, useRef, useState } from "react";
import { clamp } from "../../widgets/listGeometry";
import { type Size, useSize } from "../../widgets/useSize";
import "./zoom.css";

const STEP = 1.4;
const LEAST_SCALE = 0.02;
const GREATEST_SCALE = 16;
/** The padding of `.zoom-pane`, on both sides. */
const MARGINS = 20;

export interface Zoom {
  /** For the `.zoom-pane` element that scrolls. */
  attach: (pane: HTMLDivElement | null) => void;
  /** Null until both the pane and the content have a size. */
  scale: number | null;
  fitted: boolean;
  fit: () => void;
  zoomTo: (scale: number) => void;
  zoomBy: (steps: number) => void;
}

/** Scales content in a scrolling pane, about the middle of the view. It is fitted to the pane until the user zooms. */
export function useZoom(content: Size | null, fitScale: (content: Size, room: Size) => number): Zoom {
  // The outer size, so that a scroll bar which comes with a scale cannot change that scale.
  const [outer, attach, pane] = useSize();
  const room = outer && { width: Math.max(1, outer.width - MARGINS), height: Math.max(1, outer.height - MARGINS) };
  const [chosen, setChosen] = useState<number | null>(null);
  const middle = useRef<{ x: number; y: number } | null>(null);
  const scale = chosen ?? (content && room && fitScale(content, room));

  function zoomTo(wanted: number) {
    if (!pane) return;
    middle.current = {
      x: (pane.scrollLeft + pane.clientWidth / 2) / pane.scrollWidth,
      y: (pane.scrollTop + pane.clientHeight / 2) / pane.scrollHeight,
    };
    setChosen(clamp(wanted, LEAST_SCALE, GREATEST_SCALE));
  }
  const zoomBy = (steps: number) => zoomTo((scale ?? 1) * STEP ** steps);

  useLayoutEffect(() => {
    if (!pane) return;
    if (middle.current) {
      pane.scrollLeft = middle.current.x * pane.scrollWidth - pane.clientWidth / 2;
      pane.scrollTop = middle.current.y * pane.scrollHeight - pane.clientHeight / 2;
      middle.current = null;
    }
    // React's own wheel listener is passive, and could not stop the pane from scrolling as well.
    function onWheel(event: WheelEvent) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomBy(clamp(-event.deltaY / 100, -1, 1));
    }
    pane.addEventListener("wheel", onWheel, { passive: false });
    return () => pane.removeEventListener("wheel", onWheel);
  });

  return { attach, scale, fitted: chosen === null, fit: () => setChosen(null), zoomTo, zoomBy };
}

export function fitWhole(content: Size, room: Size): number {
  return Math.min(fitWidth(content, room), room.height / content.height);
}

export function fitWidth(content: Size, room: Size): number {
  return room.width / content.width;
}
