import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from "react";
import type { RecordingId } from "../backend";
import { clamp } from "../widgets/listGeometry";
import { reportFailure } from "../widgets/Notices";
import type { FetchPage } from "../widgets/paging";
import { VirtualList, type VirtualListHandle } from "../widgets/VirtualList";
import { select } from "../workbench/view";
import { indexOf } from "./indexOf";

const ROW_HEIGHT = 26;

interface ChoiceListProps<T> {
  label: string;
  recording: RecordingId;
  /** Memoised. The rows are in the order of their keys. */
  fetchPage: FetchPage<T>;
  /** The same function at every render. */
  keyOf: (row: T) => number;
  /** The key of the row that is marked. */
  chosen: number | null;
  /** Whether to stay with the latest rows, and not to go to the chosen one. */
  follows: boolean;
  onChoose: (row: T) => void;
  rowClass: string;
  renderCells: (row: T) => ReactNode;
  empty?: ReactNode;
}

/** A list of which one row is chosen, by pointer or by key, or from outside. Escape clears the window's selection. */
export function ChoiceList<T>(props: ChoiceListProps<T>) {
  const { label, recording, fetchPage, keyOf, chosen, follows, onChoose, rowClass, renderCells, empty } = props;
  const id = useId();
  const list = useRef<VirtualListHandle<T>>(null);
  // Runs ahead of `chosen`, which comes back from the backend more slowly than a key repeats.
  const cursor = useRef<number | null>(null);
  const chosenHere = useRef(new Set<number>());

  useEffect(() => {
    if (follows) list.current?.scrollToEnd();
  }, [follows]);

  useEffect(() => {
    if (chosen !== null && chosenHere.current.delete(chosen)) return;
    chosenHere.current.clear();
    cursor.current = null;
    if (chosen === null) return;
    let isWanted = true;
    indexOf(fetchPage, keyOf, chosen).then((index) => {
      if (!isWanted || index === null) return;
      cursor.current = index;
      if (!follows) list.current?.reveal(index);
    }, reportFailure);
    return () => {
      isWanted = false;
    };
  }, [fetchPage, keyOf, chosen, follows]);

  function choose(row: T, index: number) {
    cursor.current = index;
    if (keyOf(row) !== chosen) chosenHere.current.add(keyOf(row));
    onChoose(row);
  }

  async function moveTo(wanted: number, { page, reveal }: VirtualListHandle<T>) {
    const index = clamp(wanted, 0, page.total - 1);
    cursor.current = index;
    reveal(index);
    const row = page.items[index - page.first] ?? (await fetchPage({ first: index, count: 1 })).items[0];
    if (row && cursor.current === index) choose(row, index);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || !list.current?.page.total) return;
    const screenful = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      j: 1,
      ArrowUp: -1,
      k: -1,
      PageDown: screenful,
      PageUp: -screenful,
      End: Infinity,
      Home: -Infinity,
    };
    const step = steps[event.key];
    const from = cursor.current ?? list.current.firstInSight - Math.sign(step ?? 0);
    if (step !== undefined) moveTo(from + step, list.current).catch(reportFailure);
    else if (event.key === "Escape") select(null);
    else return;
    event.preventDefault();
  }

  return (
    <VirtualList
      ref={list}
      role="listbox"
      aria-label={label}
      aria-activedescendant={chosen === null ? undefined : `${id}-${chosen}`}
      tabIndex={0}
      className="wire-list"
      onKeyDown={onKeyDown}
      fetchPage={fetchPage}
      source={recording}
      follow
      rowHeight={ROW_HEIGHT}
      itemKey={keyOf}
      empty={empty}
      renderItem={(row, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list keeps the focus and takes the keys
        <div
          id={`${id}-${keyOf(row)}`}
          role="option"
          aria-selected={keyOf(row) === chosen}
          className={`wire-row ${rowClass}`}
          onClick={() => choose(row, index)}
        >
          {renderCells(row)}
        </div>
      )}
    />
  );
}
