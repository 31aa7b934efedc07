// A pane with an edge that can be dragged, or moved with the arrow keys. Until then, the style sheet sizes it.

import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { clamp } from "../widgets/listGeometry";
import { useSize } from "../widgets/useSize";
import "./Resizable.css";

const STEP_PIXELS = 16;

/** `sign` is how the pane grows as its edge moves right or down, and `share` is the most of the window that it gets. */
const PANES = {
  sidebar: { side: "width", sign: 1, least: 168, share: 0.25 },
  inspector: { side: "width", sign: -1, least: 280, share: 0.42 },
  timeline: { side: "height", sign: -1, least: 96, share: 0.45 },
} as const;

const ARROWS: Record<"width" | "height", Record<string, number>> = {
  width: { ArrowLeft: -1, ArrowRight: 1 },
  height: { ArrowUp: -1, ArrowDown: 1 },
};

type Pane = keyof typeof PANES;

const usePaneSizes = create(persist((): Partial<Record<Pane, number>> => ({}), { name: "panes" }));

export function resetPanes(): void {
  usePaneSizes.setState({}, true);
}

export function Resizable({ pane, children }: { pane: Pane; children: ReactNode }) {
  const { side, sign, least, share } = PANES[pane];
  const isWidth = side === "width";
  const stored = usePaneSizes((sizes) => sizes[pane]);
  const isSized = Number.isFinite(stored);
  const [box, attach] = useSize();
  const grabbed = useRef({ at: 0, size: 0 });

  const most = () => Math.round(share * (isWidth ? innerWidth : innerHeight));
  const size = stored && isSized ? clamp(stored, least, most()) : Math.round(box?.[side] ?? least);
  const resize = (to: number) => usePaneSizes.setState({ [pane]: Math.round(clamp(to, least, most())) });
  const reset = () => usePaneSizes.setState({ [pane]: undefined });
  const placeOf = ({ clientX, clientY }: PointerEvent) => (isWidth ? clientX : clientY);

  function onKeyDown(event: KeyboardEvent) {
    const direction = ARROWS[side][event.key];
    if (direction) resize(size + sign * direction * STEP_PIXELS);
    else if (event.key === "Home") resize(least);
    else if (event.key === "End") resize(most());
    else if (event.key === "Enter") reset();
    else return;
    event.preventDefault();
  }

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0) return;
    // Or the drag would select the text that it passes.
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    grabbed.current = { at: placeOf(event), size };
  }

  function onPointerMove(event: PointerEvent) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    resize(grabbed.current.size + sign * (placeOf(event) - grabbed.current.at));
  }

  // The limit is in the style too, so that the pane gives way while the window is small and comes back after.
  const style = isSized ? { [side]: `clamp(${least}px, ${stored}px, ${100 * share}${isWidth ? "vw" : "vh"})` } : {};
  return (
    <div ref={attach} className="resizable" data-pane={pane} data-sized={isSized} style={style}>
      {children}
      {/* biome-ignore lint/a11y/useSemanticElements: a rule is not a control */}
      <div
        className="resizable-edge"
        role="separator"
        tabIndex={0}
        aria-label={`Resize the ${pane}`}
        aria-orientation={isWidth ? "vertical" : "horizontal"}
        aria-valuenow={size}
        aria-valuemin={Math.min(least, size)}
        aria-valuemax={most()}
        title="Drag to resize, or double-click to reset"
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onDoubleClick={reset}
      />
    </div>
  );
}
