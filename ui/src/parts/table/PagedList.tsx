import { type ComponentProps, type ReactNode, useCallback } from "react";
import type { Page, Window } from "../../backend";
import { useRemembered } from "../../widgets/useRemembered";
import { VirtualList } from "../../widgets/VirtualList";
import { Pager } from "../Pager";

/** A browser lays nothing out beyond some millions of pixels, and would drop the rest of a list without a word. */
const ROWS_PER_PAGE = 100_000;

interface PagedListProps<T> extends Omit<ComponentProps<"div">, "ref" | "children"> {
  rememberAs: string;
  total: number;
  /** Memoised. */
  fetchRows: (window: Window) => Promise<Page<T>>;
  /** Said under the rows, beside the pager. */
  footnote?: string;
  /** Puts the rows, and not the pager, inside something. */
  surround?: (rows: ReactNode) => ReactNode;
  rowHeight: number;
  renderRow: (row: T, index: number) => ReactNode;
}

/** Rows that never change, of any number. */
export function PagedList<T>(props: PagedListProps<T>) {
  const { rememberAs, total, fetchRows, renderRow, footnote, surround, ...listProps } = props;
  const [page, setPage] = useRemembered(`page of ${rememberAs}`, 1);
  const pageCount = Math.ceil(total / ROWS_PER_PAGE);
  const skipped = (page - 1) * ROWS_PER_PAGE;
  const length = Math.min(ROWS_PER_PAGE, total - skipped);
  const fetchPage = useCallback(
    async (window: Window) => {
      const first = Math.min(window.first ?? 0, length);
      const { items } = await fetchRows({ first: skipped + first, count: Math.min(window.count, length - first) });
      return { total: length, first, items: items.map((row, nth) => ({ row, index: skipped + first + nth })) };
    },
    [fetchRows, skipped, length],
  );
  const rows = (
    <VirtualList
      {...listProps}
      key={page}
      tabIndex={0}
      fetchPage={fetchPage}
      itemKey={({ index }) => index}
      renderItem={({ row, index }) => renderRow(row, index)}
    />
  );
  return (
    <>
      {surround?.(rows) ?? rows}
      {(footnote || pageCount > 1) && (
        <footer className="viewer-footer">
          {footnote && (
            <p className="clip spacer" title={footnote}>
              {footnote}
            </p>
          )}
          {pageCount > 1 && <Pager page={page} pageCount={pageCount} onTurn={setPage} />}
        </footer>
      )}
    </>
  );
}
