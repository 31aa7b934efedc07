// biome-ignore-all lint/a11y/useSemanticElements: a <table> cannot be drawn a screenful at a time
// biome-ignore-all lint/a11y/useFocusableInteractive: the rows are read, and the list that scrolls them takes the focus
// biome-ignore-all lint/suspicious/noArrayIndexKey: columns may share a name

import { type ReactNode, type UIEvent, useCallback, useMemo, useRef, useState } from "react";
import { backend, type Table, type Window } from "../../backend";
import { useAnswer } from "../../backend/useAnswer";
import { formatCount, plural } from "../../widgets/format";
import { clamp } from "../../widgets/listGeometry";
import { ProblemView } from "../../widgets/ProblemView";
import { type ContentProps, contentKey } from "../content";
import { PagedList } from "./PagedList";
import "./TableView.css";

const ROW_HEIGHT = 24;
const SAMPLE: Window = { first: 0, count: 100 };
const NUMBER = /^[-+]?[$€£¥]?[\d.,]+(e[-+]?\d+)?%?$/i;

/** In characters, of which those from the CJK radicals on are twice as wide. */
const widthOf = (text: string) => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

/** Columns are sized by the first rows, so that they stay still while the rest scroll by. */
function layOut({ columns, rows }: Table) {
  return columns.map((name, nth) => {
    const cells = rows.items.map((row) => row[nth] ?? "").filter(Boolean);
    const isNumeric = cells.length > 0 && cells.every((cell) => NUMBER.test(cell));
    // Later rows may hold longer values than the sample's.
    const spare = rows.total > rows.items.length ? 3 : 0;
    const width = clamp(Math.max(widthOf(name), ...cells.map(widthOf)) + spare, 3, 48);
    return { width: `calc(${width}ch + 22px)`, textAlign: isNumeric ? "right" : "left" } as const;
  });
}

/** Delimited text, or an array of records. Fills its container. */
export function TableView({ recording, content }: ContentProps) {
  const ask = useCallback(() => backend.tableRows(recording, content, SAMPLE), [recording, content]);
  const { data: sample, problem } = useAnswer(ask);
  if (problem) return <ProblemView problem={problem} />;
  return sample && <Grid recording={recording} content={content} sample={sample} />;
}

function Grid({ recording, content, sample }: ContentProps & { sample: Table }) {
  const header = useRef<HTMLDivElement>(null);
  const styles = useMemo(() => layOut(sample), [sample]);
  // A record far down may have a member that the first ones lack.
  const [hasMoreColumns, setHasMoreColumns] = useState(sample.hasMoreColumns);
  const fetchRows = useCallback(
    async (window: Window) => {
      const table = await backend.tableRows(recording, content, window);
      if (table.hasMoreColumns) setHasMoreColumns(true);
      return table.rows;
    },
    [recording, content],
  );
  const { total } = sample.rows;
  const totals = `${plural(total, "row")} · ${plural(sample.columns.length, "column")}`;

  function drawRow(cells: string[], index: number) {
    const role = index < 0 ? "columnheader" : "cell";
    return (
      <div role="row" aria-rowindex={index + 2} className="table-row">
        <span aria-hidden className="table-number" style={{ width: `calc(${formatCount(total).length}ch + 14px)` }}>
          {index >= 0 && formatCount(index + 1)}
        </span>
        {cells.map((cell, nth) => (
          <span key={nth} role={role} className="clip" style={styles[nth]} title={cell}>
            {cell}
          </span>
        ))}
      </div>
    );
  }

  function keepHeaderInLine({ target }: UIEvent) {
    if (target !== header.current) header.current?.scrollTo({ left: (target as HTMLElement).scrollLeft });
  }

  const drawTable = (rows: ReactNode) => (
    <div
      role="table"
      aria-label={`Table of ${plural(total, "row")}`}
      aria-rowcount={total + 1}
      className="table-view mono"
      onScrollCapture={keepHeaderInLine}
    >
      <div ref={header} role="rowgroup" className="table-header">
        {drawRow(sample.columns, -1)}
      </div>
      {rows}
    </div>
  );

  return (
    <PagedList
      role="rowgroup"
      aria-label="Rows"
      rememberAs={`table ${contentKey({ recording, content })}`}
      total={total}
      footnote={hasMoreColumns ? `${totals}, and more that the table leaves out` : totals}
      fetchRows={fetchRows}
      surround={drawTable}
      rowHeight={ROW_HEIGHT}
      renderRow={drawRow}
    />
  );
}
