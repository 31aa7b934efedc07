import { type KeyboardEvent, useCallback, useId, useLayoutEffect, useRef, useState } from "react";
import { backend, type JsonPlace, type JsonRow, type Window } from "../../backend";
import { clamp } from "../../widgets/listGeometry";
import { useRemembered } from "../../widgets/useRemembered";
import { VirtualList, type VirtualListHandle } from "../../widgets/VirtualList";
import { type ContentProps, contentKey } from "../content";
import { copyJson } from "./copyJson";
import { JsonLine } from "./JsonLine";
import "./JsonTree.css";

const LINE_HEIGHT = 20;
const NONE_TOGGLED: number[] = [];
const LINES_ABOVE_HIGHLIGHT = 3;

interface JsonTreeProps extends ContentProps {
  /** A value at which the tree opens, and which it marks. */
  highlight?: { place: JsonPlace; tone: string };
}

/** JSON of any size: the backend flattens it into lines, and only those in sight are drawn. Fills its container. */
export function JsonTree(props: JsonTreeProps) {
  return <Tree key={`${contentKey(props)} ${props.highlight?.place.node}`} {...props} />;
}

function Tree({ recording, content, highlight }: JsonTreeProps) {
  const id = useId();
  const list = useRef<VirtualListHandle<JsonRow>>(null);
  const remembered = useRemembered(`toggled ${contentKey({ recording, content })}`, NONE_TOGGLED);
  // A place's line holds only for its own toggles, so what the user had opened and closed is set aside.
  const openedAtPlace = useState(highlight?.place.toggled ?? NONE_TOGGLED);
  const [toggled, setToggled] = highlight ? openedAtPlace : remembered;
  const highlightedLine = highlight?.place.row ?? null;
  const [active, setActive] = useState(highlightedLine);
  useLayoutEffect(() => {
    if (highlightedLine !== null) list.current?.scrollToTop(Math.max(0, highlightedLine - LINES_ABOVE_HIGHLIGHT));
  }, [highlightedLine]);
  const fetchPage = useCallback(
    (window: Window) => backend.jsonRows(recording, content, toggled, window),
    [recording, content, toggled],
  );

  function toggle({ node, open }: JsonRow) {
    if (open === null) return;
    setToggled(toggled.includes(node) ? toggled.filter((other) => other !== node) : [...toggled, node]);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (!list.current || event.target !== event.currentTarget) return;
    const { page, reveal, firstInSight } = list.current;
    const index = active ?? firstInSight;
    const row = page.items[index - page.first];
    const linesInSight = Math.floor(event.currentTarget.clientHeight / LINE_HEIGHT);

    function moveTo(wanted: number) {
      const next = clamp(wanted, 0, page.total - 1);
      setActive(next);
      reveal(next);
    }

    // A parent that is far above is not loaded; the first row that is loaded is on the way there.
    function moveToParent({ depth }: JsonRow) {
      const above = page.items.slice(0, index - page.first);
      moveTo(page.first + above.findLastIndex((other) => other.depth < depth));
    }

    const actions: Record<string, () => unknown> = {
      ArrowDown: () => moveTo(active === null ? index : index + 1),
      ArrowUp: () => moveTo(index - 1),
      PageDown: () => moveTo(index + linesInSight),
      PageUp: () => moveTo(index - linesInSight),
      Home: () => moveTo(0),
      End: () => moveTo(page.total - 1),
      ArrowRight: () => (row?.open === false ? toggle(row) : moveTo(index + 1)),
      ArrowLeft: () => row && (row.open ? toggle(row) : moveToParent(row)),
      Enter: () => row && toggle(row),
    };
    const copies = event.key === "c" && (event.ctrlKey || event.metaKey) && !getSelection()?.toString();
    const action = copies ? () => row && copyJson({ recording, content }, row) : actions[event.key];
    if (!action) return;
    event.preventDefault();
    // The conversation around a tile moves its selection with the same keys.
    event.stopPropagation();
    action();
  }

  return (
    <VirtualList
      ref={list}
      role="tree"
      aria-label="JSON"
      aria-activedescendant={active === null ? undefined : `${id}-${active}`}
      tabIndex={0}
      className="json-tree mono"
      onKeyDown={onKeyDown}
      fetchPage={fetchPage}
      rowHeight={LINE_HEIGHT}
      itemKey={(row) => row.node}
      renderItem={(row, index) => (
        <JsonLine
          id={`${id}-${index}`}
          row={row}
          active={index === active}
          tone={row.node === highlight?.place.node ? highlight.tone : undefined}
          onPick={() => {
            setActive(index);
            toggle(row);
          }}
          onCopy={() => copyJson({ recording, content }, row)}
        />
      )}
    />
  );
}
