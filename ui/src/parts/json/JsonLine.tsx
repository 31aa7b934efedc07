import { ChevronDown, ChevronRight, Copy } from "lucide-react";
import type { JsonRow } from "../../backend";
import { IconButton } from "../../widgets/Button";
import { formatSize } from "../../widgets/format";
import { holdsWholeValue } from "./copyJson";

const INDENT_PIXELS = 12;

interface JsonLineProps {
  id: string;
  row: JsonRow;
  active: boolean;
  /** Set for a line that is highlighted. */
  tone?: string;
  onPick: () => void;
  onCopy: () => void;
}

export function JsonLine({ id, row, active, tone, onPick, onCopy }: JsonLineProps) {
  const Chevron = row.open ? ChevronDown : ChevronRight;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree keeps the focus and takes the keys
    <div
      id={id}
      role="treeitem"
      aria-level={row.depth + 1}
      aria-expanded={row.open ?? undefined}
      aria-selected={active}
      className="json-line"
      data-tone={tone}
      style={{ paddingLeft: `min(50%, ${row.depth * INDENT_PIXELS}px)` }}
      onClick={onPick}
    >
      <span className="json-chevron">{row.open !== null && <Chevron aria-hidden />}</span>
      <span className="json-text">
        {row.key !== null && <span className={row.inArray ? "json-index" : "json-key"}>{row.key}: </span>}
        <span data-json={row.kind}>{row.text}</span>
      </span>
      {row.clippedFrom !== null && <span className="json-size">{formatSize(row.clippedFrom)}</span>}
      {(row.depth === 0 || holdsWholeValue(row)) && (
        <IconButton
          icon={Copy}
          label={row.depth === 0 ? "Copy JSON" : "Copy value"}
          className="json-copy"
          tabIndex={-1}
          onClick={(event) => {
            event.stopPropagation();
            onCopy();
          }}
        />
      )}
    </div>
  );
}
