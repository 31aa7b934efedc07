import type { ComparedRow, Excerpt } from "../backend";
import { plural } from "../widgets/format";
import "./Compare.css";

interface ComparedRowProps {
  row: ComparedRow;
  /** What stands on a side that has no such thing. */
  absentWords: string;
  /** What a click on a side does, in words. */
  openWords: string;
  onOpen: (position: number, side: "left" | "right") => void;
}

export function ComparedRowView({ row, absentWords, openWords, onOpen }: ComparedRowProps) {
  function drawSide(side: "left" | "right", excerpt: Excerpt | null) {
    if (!excerpt) return <span className="compare-side compare-absent">{absentWords}</span>;
    const { before, changed, after, position } = excerpt;
    return (
      <button
        type="button"
        className="compare-side"
        data-tone={side === "left" ? "red" : "green"}
        title={openWords}
        onClick={() => onOpen(position, side)}
      >
        <span>
          {before}
          {changed && <mark>{changed}</mark>}
          {after}
        </span>
      </button>
    );
  }

  return (
    <div className="compare-row" data-differs={row.differs} data-heading={row.label === "Task"}>
      <span className="compare-label">
        {row.label}
        {row.differs && <span className="compare-differs">differs</span>}
      </span>
      {drawSide("left", row.left)}
      {drawSide("right", row.right)}
    </div>
  );
}

export function DifferenceCount({ count }: { count: number }) {
  return (
    <span className="pill" role="status" data-tone={count > 0 ? "amber" : "green"}>
      {count > 0 ? plural(count, "difference") : "No differences"}
    </span>
  );
}
