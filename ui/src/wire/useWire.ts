import { useCallback } from "react";
import { backend, type RecordingId, type Window, type WireFilter } from "../backend";
import { useAnswer } from "../backend/useAnswer";
import { useView } from "../workbench/view";
import { isFiltering, NO_FILTER } from "./filter";
import { indexOf } from "./indexOf";

export const exchangeOf = (row: { exchange: number }) => row.exchange;

const LAST = { first: null, count: 1 };

/** What the tab shows around its list. The chosen exchange is that of the window's frame, or else the last one listed. */
export function useWire(recording: RecordingId, filter: WireFilter) {
  const at = useView((view) => view.at);
  const selected = useView((view) => view.selection?.position ?? null);
  const fetchPage = useCallback(
    (window: Window) => backend.exchanges(recording, at, filter, window),
    [recording, at, filter],
  );

  const ask = useCallback(async () => {
    const wanted = selected ?? at;
    const frame = wanted ? await backend.frame(recording, at, wanted) : null;
    const [listed, whole, own, { agents }, timeline] = await Promise.all([
      fetchPage(LAST),
      backend.exchanges(recording, at, NO_FILTER, LAST),
      frame && backend.exchanges(recording, at, NO_FILTER, { first: frame.exchange.exchange, count: 1 }),
      backend.overview(recording, at),
      backend.timeline(recording, at, LAST),
    ]);
    const row = own?.items[0];
    const isHidden = row && isFiltering(filter) && (await indexOf(fetchPage, exchangeOf, row.exchange)) === null;
    // A selection is shown even where the filter leaves it out. The scrubber's frame is not.
    const showsOwn = row && (selected !== null || !isHidden);
    return {
      chosen: showsOwn ? row : listed.items[0],
      position: showsOwn ? wanted : null,
      hidesChosen: Boolean(showsOwn && isHidden),
      listedCount: listed.total,
      wholeCount: whole.total,
      agents,
      axisLength: timeline.length,
    };
  }, [recording, at, selected, filter, fetchPage]);

  return { fetchPage, ...useAnswer(ask, recording) };
}
