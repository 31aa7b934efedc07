import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../widgets/Button";
import "./Pager.css";

interface PagerProps {
  /** Counts from 1. */
  page: number;
  pageCount: number;
  onTurn: (page: number) => void;
}

export function Pager({ page, pageCount, onTurn }: PagerProps) {
  // What is being typed, which need not be a page yet.
  const [typed, setTyped] = useState<string | null>(null);

  function turnTo(wanted: number) {
    setTyped(null);
    onTurn(wanted);
  }

  function onType(text: string) {
    setTyped(text);
    const wanted = Number(text);
    if (Number.isInteger(wanted) && wanted >= 1 && wanted <= pageCount) onTurn(wanted);
  }

  return (
    <span className="pager">
      <IconButton icon={ChevronLeft} label="Previous page" disabled={page <= 1} onClick={() => turnTo(page - 1)} />
      <input
        aria-label="Page"
        inputMode="numeric"
        style={{ width: `${String(pageCount).length + 1}ch` }}
        value={typed ?? page}
        onFocus={(event) => event.target.select()}
        onChange={(event) => onType(event.target.value)}
        onBlur={() => setTyped(null)}
      />
      <span className="muted">/ {pageCount}</span>
      <IconButton icon={ChevronRight} label="Next page" disabled={page >= pageCount} onClick={() => turnTo(page + 1)} />
    </span>
  );
}
