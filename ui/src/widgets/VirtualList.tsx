// A list of any length whose rows stay in the backend: it fetches a page around the view and draws what is in sight.
//
// The truth about scrolling is a `Place`, a row and a distance into it. The scroll offset is derived from that after
// every render, so rows may load, grow or be inserted above without the view moving.

import { ArrowDown } from "lucide-react";
import {
  type ComponentProps,
  type ReactNode,
  type Ref,
  useCallback,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import type { Page, Window } from "../backend";
import { type Source, useAnswer } from "../backend/useAnswer";
import { Button } from "./Button";
import { clamp, ListGeometry } from "./listGeometry";
import { ProblemView } from "./ProblemView";
import "./VirtualList.css";

const OVERSCAN_PIXELS = 240;
const NO_PAGE: Page<never> = { total: 0, first: 0, items: [] };

type Key = string | number;
type Place = { index: number; key?: Key; offset: number } | "end";

const keptPlaces = new Map<string, Place>();

export interface VirtualListHandle<T> {
  /** The rows that are loaded: those in sight and about a screenful on either side. */
  page: Page<T>;
  firstInSight: number;
  scrollToTop(index: number): void;
  scrollToEnd(): void;
  /** Scrolls as little as will show the row. */
  reveal(index: number): void;
}

interface VirtualListProps<T> extends Omit<ComponentProps<"div">, "ref" | "children"> {
  /** Memoised: a new function fetches again, and keeps the place. */
  fetchPage: (window: Window) => Promise<Page<T>>;
  source?: Source;
  itemKey: (item: T) => Key;
  renderItem: (item: T, index: number, previous?: T) => ReactNode;
  /** A bar over the top of the list, which is given the row at its lower edge. */
  pinned?: { height: number; render: (item: T) => ReactNode };
  /** The height of the lowest row. Rows are measured, so they may be taller. */
  rowHeight: number;
  /** A guess for a row not yet drawn, which keeps a screenful of tall ones from being drawn at once. */
  estimateHeight?: (item: T) => number;
  /** Stays at the end until the user scrolls up. */
  follow?: boolean;
  /** The label of a button that offers the way back to the end. */
  backToEndLabel?: string;
  /** A list that is drawn again under this name starts where it was left. */
  keepPlaceAs?: string;
  empty?: ReactNode;
  /** Shown over the list until `fetchPage` has first answered. */
  progress?: ReactNode;
  ref?: Ref<VirtualListHandle<T>>;
}

/** Fills its container. Other props go to the element that scrolls. */
export function VirtualList<T>(props: VirtualListProps<T>) {
  const { fetchPage, source, itemKey, renderItem, rowHeight, estimateHeight, follow, ...others } = props;
  const { backToEndLabel, keepPlaceAs, pinned, empty, progress, ref, className = "", ...scrollerProps } = others;
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useRef<HTMLDivElement>(null);
  const [place, setPlace] = useState<Place>(
    (keepPlaceAs && keptPlaces.get(keepPlaceAs)) || (follow ? "end" : { index: 0, offset: 0 }),
  );
  const [measured, setMeasured] = useState({ viewport: 0, heights: new Map<Key, number>() });

  const { first, count } = windowAround(place, rowHeight);
  const ask = useCallback(
    async () => ({ ...(await fetchPage({ first, count })), fetchPage }),
    [fetchPage, first, count],
  );
  const { data, problem } = useAnswer(ask, source);
  const page: Page<T> = data ?? NO_PAGE;

  const keys = page.items.map(itemKey);
  const heights = page.items.map((item) => measured.heights.get(itemKey(item)) ?? estimateHeight?.(item) ?? rowHeight);
  const geometry = new ListGeometry(page.total, page.first, heights, rowHeight);
  const maxTop = Math.max(0, geometry.height - measured.viewport);
  // A page of what was listed before says nothing of where a row now is.
  const anchor = place === "end" || data?.fetchPage !== fetchPage ? place : relocate(place, keys, page);
  const top = anchor === "end" ? maxTop : clamp(geometry.topOf(anchor.index) + anchor.offset, 0, maxTop);
  const inPage = (index: number) => clamp(index - page.first, 0, keys.length);
  const start = inPage(geometry.indexAt(top - OVERSCAN_PIXELS));
  const end = inPage(geometry.indexAt(top + measured.viewport + OVERSCAN_PIXELS) + 1);
  const covered = pinned?.height ?? 0;
  const underPinned = page.items[geometry.indexAt(top + covered) - page.first];
  if (anchor !== place) setPlace(anchor);

  function placeAt(y: number): Place {
    const index = geometry.indexAt(y);
    return { index, key: keys[index - page.first], offset: y - geometry.topOf(index) };
  }

  function measure() {
    if (!scroller.current || !rows.current) return;
    const viewport = scroller.current.clientHeight;
    const drawn = [...rows.current.children].map((row) => row.getBoundingClientRect().height);
    const differs = drawn.some((height, nth) => Math.abs(height - (heights[start + nth] ?? 0)) > 0.5);
    // A hidden list measures nothing but zeros.
    if (viewport === 0 || (viewport === measured.viewport && !differs)) return;
    setMeasured({ viewport, heights: new Map(keys.map((key, nth) => [key, drawn[nth - start] ?? heights[nth] ?? 0])) });
  }

  // The offset that the element was last known to have, which tells the user's scrolling from our own.
  const knownTop = useRef(0);
  const latestMeasure = useRef(measure);
  useLayoutEffect(() => {
    latestMeasure.current = measure;
    const element = scroller.current;
    // The user has left the end, and the event that says so is still to come.
    const isLeaving = element && place === "end" && element.scrollTop < knownTop.current - 1 && !isAtEnd(element);
    if (element && !isLeaving && Math.abs(top - knownTop.current) >= 1) {
      element.scrollTop = Math.round(top);
      knownTop.current = element.scrollTop;
    }
    measure();
  });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => flushSync(() => latestMeasure.current()));
    for (const element of [scroller.current, rows.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (keepPlaceAs) keptPlaces.set(keepPlaceAs, place);
  }, [keepPlaceAs, place]);

  function onScroll() {
    const element = scroller.current;
    if (!element || Math.abs(element.scrollTop - knownTop.current) < 1) return;
    knownTop.current = element.scrollTop;
    const atEnd = isAtEnd(element);
    const endIsLoaded = page.first + keys.length === page.total;
    if (atEnd && follow) setPlace("end");
    else setPlace(atEnd && !endIsLoaded ? { index: page.total - 1, offset: 0 } : placeAt(element.scrollTop));
  }

  useImperativeHandle(ref, () => ({
    page,
    firstInSight: geometry.indexAt(top),
    scrollToTop: (index) => setPlace({ index, offset: 0 }),
    scrollToEnd: () => setPlace(follow ? "end" : { index: page.total - 1, offset: 0 }),
    reveal(index) {
      const rowTop = geometry.topOf(index);
      const leastTop = Math.min(rowTop - covered, geometry.topOf(index + 1) - measured.viewport);
      if (keys[index - page.first] === undefined || rowTop < top + covered) setPlace({ index, offset: -covered });
      else if (leastTop > top) setPlace(placeAt(leastTop));
    },
  }));

  return (
    <div className="virtual-list">
      <div
        {...scrollerProps}
        ref={scroller}
        className={`virtual-list-scroller ${className}`}
        onScroll={onScroll}
        // A fast stream would pull the view back down before the wheel's first scroll event arrived.
        onWheel={(event) => place === "end" && event.deltaY < 0 && top > 0 && setPlace(placeAt(top - 1))}
      >
        <div style={{ height: geometry.height, paddingTop: geometry.topOf(page.first + start) }}>
          <div ref={rows}>
            {page.items.slice(start, end).map((item, nth) => (
              <div key={itemKey(item)} className="virtual-list-row">
                {renderItem(item, page.first + start + nth, page.items[start + nth - 1])}
              </div>
            ))}
          </div>
        </div>
        {problem && <ProblemView problem={problem} />}
        {data?.total === 0 && empty}
      </div>
      {!problem && data?.fetchPage !== fetchPage && progress}
      {underPinned && pinned?.render(underPinned)}
      {backToEndLabel && place !== "end" && top < maxTop - 1 && (
        <Button className="virtual-list-back" icon={ArrowDown} onClick={() => setPlace("end")}>
          {backToEndLabel}
        </Button>
      )}
    </div>
  );
}

function isAtEnd({ scrollTop, scrollHeight, clientHeight }: Element): boolean {
  return scrollTop >= scrollHeight - clientHeight - 1;
}

/** Moves in steps of half a screen, so that most scrolling fetches nothing. */
function windowAround(place: Place, rowHeight: number): Window {
  const step = Math.ceil(window.innerHeight / rowHeight / 2);
  if (place === "end") return { first: null, count: 3 * step };
  return { first: Math.max(0, Math.floor(place.index / step) - 2) * step, count: 6 * step };
}

/** Follows a row to its new index when rows come or go above it, and stays within a list that has shrunk. */
function relocate(place: Exclude<Place, "end">, keys: Key[], page: Page<unknown>): Exclude<Place, "end"> {
  const found = place.key === undefined ? -1 : keys.indexOf(place.key);
  const index = found >= 0 ? page.first + found : clamp(place.index, 0, page.total - 1);
  return index === place.index ? place : { ...place, index };
}
