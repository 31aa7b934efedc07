import { type KeyboardEvent, useCallback, useEffect, useRef, useState } from "react";
import { backend, READ_ONLY, type RecordingId, type Row, type Window } from "../backend";
import { EmptyState } from "../widgets/EmptyState";
import { reportFailure } from "../widgets/Notices";
import { VirtualList, type VirtualListHandle } from "../widgets/VirtualList";
import { select, useView } from "../workbench/view";
import { ConversationRow, estimateHeight, haveOneAuthor, ROW_HEIGHT } from "./ConversationRow";
import { PINNED_HEIGHT, PinnedHeading } from "./PinnedHeading";
import "./Conversation.css";

const STEPS: Record<string, 1 | -1> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

export function Conversation({ recording }: { recording: RecordingId }) {
  const at = useView((view) => view.at);
  const hasAgent = useView((view) => view.address !== null);
  const scrollRequest = useView((view) => view.scrollRequest);
  const list = useRef<VirtualListHandle<Row>>(null);
  const selectedIndex = useRef(0);
  /** The units shown as source. Kept here because a row forgets its state when it scrolls out of sight. */
  const [asSource, setAsSource] = useState<Record<string, boolean>>({});
  const showSource = useCallback(
    (unitKey: string, on: boolean) => setAsSource((all) => ({ ...all, [unitKey]: on })),
    [],
  );
  const fetchPage = useCallback((window: Window) => backend.conversation(recording, at, window), [recording, at]);

  const selectRow = useCallback(({ task, position, unitKey }: Row, index: number) => {
    selectedIndex.current = index;
    select({ task, position, unitKey });
  }, []);

  useEffect(() => {
    if (scrollRequest === null) return;
    useView.setState({ scrollRequest: null });
    if (scrollRequest === "end") return list.current?.scrollToEnd();
    backend
      .rowOfTask(recording, at, scrollRequest.task)
      .then((index) => index !== null && list.current?.scrollToTop(index), reportFailure);
  }, [scrollRequest, recording, at]);

  /** Moves to the neighbouring unit, or through a unit that is longer than the rows at hand. */
  function step(direction: 1 | -1, { page, firstInSight, reveal }: VirtualListHandle<Row>) {
    const unitKey = useView.getState().selection?.unitKey;
    const rowAt = (index: number) => page.items[index - page.first];
    let index = selectedIndex.current;
    if (unitKey === undefined || !rowAt(index)) index = firstInSight;
    while (rowAt(index)?.unitKey === unitKey && rowAt(index + direction)) index += direction;
    const row = rowAt(index);
    if (!row) return;
    selectRow(row, index);
    reveal(index);
  }

  function onKeyDown(event: KeyboardEvent) {
    // Keys pressed in a viewer or on a control within a row are theirs.
    if (event.target !== event.currentTarget || !list.current || event.ctrlKey || event.metaKey) return;
    const direction = STEPS[event.key];
    if (direction) step(direction, list.current);
    else if (event.key === "Home") list.current.scrollToTop(0);
    else if (event.key === "End") list.current.scrollToEnd();
    else if (event.key === "Escape") select(null);
    else return;
    event.preventDefault();
  }

  return (
    <VirtualList
      ref={list}
      role="region"
      aria-label="Conversation"
      className="conversation"
      tabIndex={0}
      onKeyDown={onKeyDown}
      fetchPage={fetchPage}
      source={recording}
      follow
      keepPlaceAs={`conversation ${recording}`}
      backToEndLabel="Jump to the end"
      rowHeight={ROW_HEIGHT}
      estimateHeight={estimateHeight}
      itemKey={({ key }) => key}
      empty={
        at === null ? (
          <EmptyState title="No messages yet">
            {!READ_ONLY &&
              (hasAgent ? "Write below, or pick an example from the card." : "Calls appear here as they are captured.")}
          </EmptyState>
        ) : (
          <EmptyState title="Nothing had been sent yet">Move the position to the right.</EmptyState>
        )
      }
      pinned={{
        height: PINNED_HEIGHT,
        render: ({ task, body }) =>
          task !== null && body.kind !== "heading" && <PinnedHeading key={task} recording={recording} task={task} />,
      }}
      renderItem={(row, index, previous) => (
        <ConversationRow
          recording={recording}
          row={row}
          index={index}
          repeatsAuthor={previous !== undefined && haveOneAuthor(previous, row)}
          source={asSource[row.unitKey] ?? false}
          onShowSource={showSource}
          onSelect={selectRow}
        />
      )}
    />
  );
}
