import { type KeyboardEvent, useEffect, useRef } from "react";
import type { RecordingId } from "../backend";
import { EmptyState } from "../widgets/EmptyState";
import { reportFailure } from "../widgets/Notices";
import { type FetchPage, findIndex } from "../widgets/paging";
import { useSize } from "../widgets/useSize";
import { VirtualList, type VirtualListHandle } from "../widgets/VirtualList";
import type { Chart } from "./chart";
import "./diagrams.css";

/** Kept clear for the scroll bar, which is drawn over the content. */
const GUTTER = 10;

interface ChartViewProps<T> {
  label: string;
  recording: RecordingId;
  chartFor: (width: number) => Chart<T> | undefined;
  fetchPage: FetchPage<T>;
  /** Memoised: the first row that it holds for is brought into sight whenever it changes. */
  isSelected: ((row: T) => boolean) | null;
  isRelated?: (row: T) => boolean;
  onSelect?: (row: T) => void;
  scale?: number;
}

export function ChartView<T>(props: ChartViewProps<T>) {
  const [room, attach] = useSize();
  const chart = room && props.chartFor(Math.floor((room.width - GUTTER) / (props.scale ?? 1)));
  return (
    <div ref={attach} className="flow-chart">
      {chart && <Rows chart={chart} {...props} />}
    </div>
  );
}

function Rows<T>(props: ChartViewProps<T> & { chart: Chart<T> }) {
  const { chart, label, recording, fetchPage, isSelected, isRelated, onSelect, scale = 1 } = props;
  const list = useRef<VirtualListHandle<T>>(null);
  const strip = (height: number) => ({
    className: "flow-drawing",
    width: chart.width * scale,
    height: Math.round(height * scale),
    viewBox: `0 0 ${chart.width} ${height}`,
    preserveAspectRatio: "none",
  });

  useEffect(() => {
    if (!isSelected) return;
    let isWanted = true;
    findIndex(fetchPage, isSelected).then(
      (index) => isWanted && index !== null && list.current?.reveal(index),
      reportFailure,
    );
    return () => {
      isWanted = false;
    };
  }, [fetchPage, isSelected]);

  return (
    <div className="flow-chart-sheet" style={{ minWidth: chart.width * scale }}>
      <svg {...strip(chart.headHeight)} role="img" aria-label={`Head of the ${label.toLowerCase()}`}>
        {chart.head}
      </svg>
      <VirtualList
        ref={list}
        role="group"
        aria-label={label}
        tabIndex={0}
        onKeyDown={onSelect && walkRows}
        fetchPage={fetchPage}
        source={recording}
        follow
        rowHeight={Math.round(chart.rowHeight * scale)}
        itemKey={chart.keyOf}
        empty={<EmptyState title="No call had been made by this point">Move the position to the right.</EmptyState>}
        renderItem={(row) => (
          <button
            type="button"
            className="flow-row"
            tabIndex={-1}
            disabled={!onSelect}
            aria-label={chart.describe(row)}
            aria-current={isSelected?.(row) ?? false}
            data-related={isRelated?.(row)}
            title={chart.describe(row)}
            onClick={() => onSelect?.(row)}
          >
            <svg {...strip(chart.rowHeight)} aria-hidden="true">
              {chart.drawRow(row)}
            </svg>
          </button>
        )}
      />
    </div>
  );
}

/** The list is one stop for Tab; within it, the arrows select the row above or below. */
function walkRows(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>(".flow-row")];
  const focused = rows.indexOf(event.target as HTMLElement);
  const current = focused >= 0 ? focused : rows.findIndex((row) => row.getAttribute("aria-current") === "true");
  const { top } = event.currentTarget.getBoundingClientRect();
  const next = current >= 0 ? rows[current + step] : rows.find((row) => row.getBoundingClientRect().top >= top);
  next?.focus({ preventScroll: true });
  next?.click();
}
