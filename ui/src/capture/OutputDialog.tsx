import { useLayoutEffect, useRef } from "react";
import { Dialog } from "../widgets/Dialog";
import type { Closable } from "../widgets/DialogHost";
import { SCROLLS } from "../widgets/keys";
import { useProgramOutput } from "./useProgramOutput";
import "./OutputDialog.css";

export function OutputDialog({ capture, command, onClose }: { capture: string; command: string } & Closable) {
  const output = useProgramOutput(capture);
  const scroller = useRef<HTMLPreElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });

  const status = output && (
    <span className="pill" role="status" data-tone={output.ending === null ? "blue" : "grey"}>
      <span className="dot" />
      {output.ending === null ? "Running" : `Ended · ${output.ending}`}
    </span>
  );
  return (
    <Dialog title={command} actions={status} onClose={onClose}>
      <pre
        ref={scroller}
        className="program-output"
        role="log"
        aria-label="Output"
        {...SCROLLS}
        onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) => {
          follows.current = scrollTop + clientHeight >= scrollHeight - 2;
        }}
      >
        {output?.text || (output && <span className="muted">It has printed nothing.</span>)}
      </pre>
    </Dialog>
  );
}
