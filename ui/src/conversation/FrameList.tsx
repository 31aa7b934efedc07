// biome-ignore-all lint/a11y: a grid whose rows are drawn a screenful at a time, and chosen by the keys on the list

import { type KeyboardEvent, type ReactNode, useCallback, useId, useRef, useState } from "react";
import type { Millis, Page, RecordingId, Size, Window } from "../backend";
import { formatCount, formatOffset, formatSize } from "../widgets/format";
import { clamp } from "../widgets/listGeometry";
import { reportFailure } from "../widgets/Notices";
import { VirtualList, type VirtualListHandle } from "../widgets/VirtualList";
import { useView } from "../workbench/view";
import "./FrameList.css";

const ROW_HEIGHT = 24;
const MOST_IN_SIGHT = 8;

interface FrameListProps<T> {
  recording: RecordingId;
  label: string;
  /** Memoised. */
  fetchPage: (window: Window) => Promise<Page<T>>;
  describe: (item: T) => ReactNode;
  /** How many lines `describe` takes. */
  lineCount?: (item: T) => number;
  onChoose: (position: number) => void;
}

/** The frames that one row of the conversation was made from. */
export function FrameList<T extends { position: number; after: Millis; size: Size }>(props: FrameListProps<T>) {
  const { recording, label, fetchPage, describe, lineCount = () => 1, onChoose } = props;
  const id = useId();
  const list = useRef<VirtualListHandle<Numbered<T>>>(null);
  const selected = useView((view) => view.selection?.position);
  const [active, setActive] = useState(-1);
  const [firstItems, setFirstItems] = useState<T[]>([]);
  const fetchNumbered = useCallback(
    async (window: Window) => {
      const page = await fetchPage(window);
      if (page.first === 0) setFirstItems(page.items.slice(0, MOST_IN_SIGHT));
      // One frame may hold several items, so a position is no key.
      return { ...page, items: page.items.map((item, nth) => ({ item, index: page.first + nth })) };
    },
    [fetchPage],
  );
  const lines = firstItems.reduce((sum, item) => sum + lineCount(item), 0);

  function onKeyDown(event: KeyboardEvent) {
    if (!list.current || event.target !== event.currentTarget) return;
    const last = list.current.page.total - 1;
    const wanted = { ArrowDown: active + 1, ArrowUp: active - 1, Home: 0, End: last }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const index = clamp(wanted, 0, last);
    setActive(index);
    list.current.reveal(index);
    fetchPage({ first: index, count: 1 }).then(({ items: [item] }) => item && onChoose(item.position), reportFailure);
  }

  return (
    // A click that reached the conversation's row would select that row's own frame.
    <div
      className="frame-list"
      style={{ height: clamp(lines, 1, MOST_IN_SIGHT) * ROW_HEIGHT }}
      onClick={(event) => event.stopPropagation()}
    >
      <VirtualList
        ref={list}
        role="grid"
        aria-label={label}
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        fetchPage={fetchNumbered}
        source={recording}
        rowHeight={ROW_HEIGHT}
        itemKey={({ index }) => index}
        renderItem={({ item, index }) => (
          <div
            id={`${id}-${index}`}
            role="row"
            className="frame-list-row"
            aria-selected={item.position === selected}
            onClick={() => {
              setActive(index);
              onChoose(item.position);
            }}
          >
            <span role="gridcell">{formatCount(index + 1)}</span>
            <div role="gridcell">{describe(item)}</div>
            <span role="gridcell">{formatSize(item.size)}</span>
            <span role="gridcell">+{formatOffset(item.after)}</span>
          </div>
        )}
      />
    </div>
  );
}

interface Numbered<T> {
  item: T;
  index: number;
}
